package commands

import (
	"cmp"
	"context"

	"clocksbot/internal/dailypost"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) adminFeature() feature {
	return feature{commands: []command{
		b.defineAdmin("timezone", "command.timezone", b.serverZone, required(b.timezoneOption())),
		b.defineAdmin("schedule", "command.schedule", b.schedule,
			required(b.option(interaction.ChannelOption, "channel", "option.channel")), required(b.textOption("time", "option.time")),
			b.option(interaction.RoleOption, "role", "option.role")),
		b.defineAdmin("preview", "command.preview", b.preview),
		b.defineAdmin("status", "command.status", b.status),
		b.defineAdmin("off", "command.off", b.off),
	}}
}

func (b *Bot) defineAdmin(name, description string, handle handler, options ...option) command {
	cmd := b.define("clocks-admin "+name, description, handle, options...)
	cmd.Admin = true
	return cmd
}

func (b *Bot) serverZone(ctx context.Context, c *call) (interaction.Response, error) {
	z, err := c.zone()
	if err != nil {
		return fail(err)
	}
	return b.changeServer(ctx, c, func(s game.Server) game.Server { return s.MoveTo(z, c.now) })
}

func (b *Bot) schedule(ctx context.Context, c *call) (interaction.Response, error) {
	at, err := c.timeOfDay("time")
	if err != nil {
		return fail(err)
	}
	if err := b.needMember(ctx, c); err != nil {
		return fail(err)
	}
	channel := c.Options["channel"]
	if channel.BotLacks != 0 {
		return fail(&interaction.PermissionError{Channel: channel.Channel, Lacks: channel.BotLacks})
	}
	role := c.Options["role"].Role
	if role == game.RoleID(c.Guild) {
		return reply(c.private.NotEveryone()), nil
	}
	return b.changeServer(ctx, c, func(s game.Server) game.Server {
		s = s.Schedule(channel.Channel, at, c.PublicLocale(), c.now)
		s.Post.Role = role
		return s
	})
}

func (b *Bot) preview(ctx context.Context, c *call) (interaction.Response, error) {
	server, err := b.store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	printer := b.catalog.In(cmp.Or(server.Post.Locale, c.PublicLocale()))
	post, _, err := dailypost.Compose(ctx, b.store, printer, server, game.PuzzleAt(c.now, server.Zone), c.now)
	if err != nil {
		return fail(err)
	}
	post.Private = true
	return reply(post), nil
}

func (b *Bot) status(ctx context.Context, c *call) (interaction.Response, error) {
	server, err := b.store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	return reply(c.private.ServerStatus(server, false, c.now)), nil
}

func (b *Bot) off(ctx context.Context, c *call) (interaction.Response, error) {
	return b.changeServer(ctx, c, game.Server.StopPosting)
}

func (b *Bot) changeServer(ctx context.Context, c *call, rule func(game.Server) game.Server) (interaction.Response, error) {
	server, err := b.store.UpdateServer(ctx, c.Guild, rule)
	if err != nil {
		return fail(err)
	}
	return reply(c.private.ServerStatus(server, true, c.now)), nil
}

package commands

import (
	"cmp"
	"context"
	"net/url"
	"strconv"

	"clocksbot/internal/dailypost"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
	"clocksbot/render"
)

// needAdmin refuses anyone but an admin of a server that has added the application.
func (b *Bot) needAdmin(c *call) error {
	switch {
	case !c.Guild.IsServer():
		return game.Refuse("refuse.server_only")
	case c.Permissions.Lacks(interaction.ManageServer) != 0:
		return game.Refuse("refuse.needs_admin")
	case c.NotInstalled:
		return b.noMember()
	}
	return nil
}

func (b *Bot) serverZone(ctx context.Context, c *call) (interaction.Response, error) {
	z, err := c.zone()
	if err != nil {
		return fail(err)
	}
	return b.changeServer(ctx, c, func(s news.Server) news.Server { return s.MoveTo(z, c.now) })
}

func (b *Bot) schedule(ctx context.Context, c *call) (interaction.Response, error) {
	at, err := c.timeOfDay("time")
	if err != nil {
		return fail(err)
	}
	channel, role, thread := c.Options["channel"], c.Options["role"].Role, c.Flag("thread")
	switch err := b.checkChannel(ctx, c, channel); {
	case err != nil:
		return fail(err)
	case role == game.RoleID(c.Guild):
		return fail(game.Refuse("admin.everyone"))
	case thread && channel.IsThread:
		return fail(game.Refuse("admin.nested_thread"))
	}
	plan := c.planFor(channel, at)
	plan.Ping, plan.OpensThread = role, thread
	return b.changeServer(ctx, c, func(s news.Server) news.Server { return s.TurnOn(plan, c.now) })
}

// postHere turns the post on in the channel where it is pressed. If somebody has turned it on meanwhile, it changes nothing.
func (b *Bot) postHere(ctx context.Context, c *call) (interaction.Response, error) {
	if err := b.needAdmin(c); err != nil {
		return fail(err)
	}
	if err := b.checkChannel(ctx, c, c.Here); err != nil {
		return fail(err)
	}
	var wasOff bool
	server, err := b.Store.UpdateNews(ctx, c.Guild, func(s news.Server) news.Server {
		if wasOff = s.Post.Channel == 0; wasOff {
			return s.TurnOn(c.planFor(c.Here, game.UsualPostTime), c.now)
		}
		return s
	})
	if err != nil {
		return fail(err)
	}
	return b.showStatus(c, render.StatusView{Server: server, Changed: wasOff, ExplainsChanges: true})
}

func (b *Bot) checkChannel(ctx context.Context, c *call, channel interaction.Value) error {
	switch err := b.needMember(ctx, c); {
	case err != nil:
		return err
	case channel.IsLocked:
		return game.Refuse("admin.locked_thread")
	case channel.BotLacks != 0:
		return c.private.MissingPermissions(channel.Channel, channel.BotLacks)
	}
	return nil
}

func (c *call) planFor(channel interaction.Value, at game.TimeOfDay) news.Plan {
	return news.Plan{Channel: channel.Channel, Time: at, Locale: c.PublicLocale(), InThread: channel.IsThread, LacksThreads: channel.BotLacksThreads}
}

// offersPost reports whether the asker should be offered the button that turns the post on.
func (b *Bot) offersPost(ctx context.Context, c *call) (bool, error) {
	if mayTurnItOn := b.needAdmin(c) == nil; !mayTurnItOn {
		return false, nil
	}
	server, err := b.Store.News(ctx, c.Guild)
	return server.NeverSetUp(), err
}

func (b *Bot) preview(ctx context.Context, c *call) (interaction.Response, error) {
	server, err := b.Store.News(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	post, err := dailypost.Preview(ctx, b.Store, server, game.PuzzleAt(c.now, server.Zone))
	if err != nil {
		return fail(err)
	}
	message := b.Catalog.In(cmp.Or(server.Post.Locale, c.PublicLocale())).News(post)
	message.Private = true
	return reply(message), nil
}

func (b *Bot) status(ctx context.Context, c *call) (interaction.Response, error) {
	server, err := b.Store.News(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	view := render.StatusView{Server: server}
	if view.Hidden, view.HiddenCount, err = b.Store.HiddenMembers(ctx, c.Guild, render.ListedHidden); err != nil {
		return fail(err)
	}
	return b.showStatus(c, view)
}

func (b *Bot) off(ctx context.Context, c *call) (interaction.Response, error) {
	return b.changeServer(ctx, c, news.Server.TurnOff)
}

func (b *Bot) changeServer(ctx context.Context, c *call, rule func(news.Server) news.Server) (interaction.Response, error) {
	server, err := b.Store.UpdateNews(ctx, c.Guild, rule)
	if err != nil {
		return fail(err)
	}
	return b.showStatus(c, render.StatusView{Server: server, Changed: true})
}

func (b *Bot) showStatus(c *call, view render.StatusView) (interaction.Response, error) {
	view.Now, view.GrantLink = c.now, b.inviteWith(view.Server, 0)
	return reply(c.private.Status(view)), nil
}

// inviteWith returns the invite link with further permissions. Using it replaces all of the
// bot's permissions, so it also has those that the server's thread and role need.
func (b *Bot) inviteWith(server news.Server, wanted interaction.Permissions) string {
	if server.OpensThread {
		wanted |= interaction.CreateThreads
	}
	if server.Role.ID != 0 || server.Role.Trouble == news.Denied {
		wanted |= interaction.ManageRoles
	}
	link, err := url.Parse(b.InviteURL)
	if err != nil {
		return b.InviteURL
	}
	query := link.Query()
	query.Set("permissions", strconv.FormatUint(uint64(interaction.InvitePermissions|wanted), 10))
	link.RawQuery = query.Encode()
	return link.String()
}

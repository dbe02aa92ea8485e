package commands

import (
	"cmp"
	"context"
	"net/url"
	"strconv"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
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
	return b.changeServer(ctx, c, render.StatusView{Changed: true}, func(s news.Server) news.Server { return s.MoveTo(z, c.now) })
}

func (b *Bot) schedule(ctx context.Context, c *call) (interaction.Response, error) {
	at, err := input.ReadTime(c.Text("time"))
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
	plan := c.planFor(channel)
	plan.Ping, plan.OpensThread = role, thread
	view := render.StatusView{Changed: true, CannotPing: c.Options["role"].IsUnmentionable && !channel.BotPingsAnyRole}
	return b.changeServer(ctx, c, view, func(s news.Server) news.Server {
		s = s.TurnOn(plan, at, c.now)
		if thread && channel.BotLacksThreads { // The post still goes out.
			s.ThreadFailure = news.Denied
		}
		return s
	})
}

// postHere turns the post on in the channel where it is pressed. If somebody has turned it on meanwhile, it changes nothing.
func (b *Bot) postHere(ctx context.Context, c *call) (interaction.Response, error) {
	if err := b.needAdmin(c); err != nil {
		return fail(err)
	}
	if err := b.checkChannel(ctx, c, c.Here); err != nil {
		return fail(err)
	}
	server, err := b.Store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	return b.changeServer(ctx, c, render.StatusView{Changed: !server.Post.On(), ExplainsChanges: true}, func(s news.Server) news.Server {
		if s.Post.On() {
			return s
		}
		return s.TurnOn(c.planFor(c.Here), news.UsualTime, c.now)
	})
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

func (c *call) planFor(channel interaction.Value) news.Plan {
	return news.Plan{Channel: channel.Channel, InThread: channel.IsThread, Locale: c.PublicLocale()}
}

// offersPost reports whether the asker should be offered the button that turns the post on.
func (b *Bot) offersPost(ctx context.Context, c *call) (bool, error) {
	if mayTurnItOn := b.needAdmin(c) == nil; !mayTurnItOn {
		return false, nil
	}
	server, err := b.Store.Server(ctx, c.Guild)
	return !server.WasOn, err
}

func (b *Bot) preview(ctx context.Context, c *call) (interaction.Response, error) {
	server, err := b.Store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	post, err := b.Store.PreviewPost(ctx, server, game.PuzzleAt(c.now, server.Zone))
	if err != nil {
		return fail(err)
	}
	message := b.Catalog.In(cmp.Or(server.Locale, c.PublicLocale())).News(post)
	message.Private, message.Ping = true, 0
	return reply(message), nil
}

func (b *Bot) status(ctx context.Context, c *call) (interaction.Response, error) {
	server, err := b.Store.Server(ctx, c.Guild)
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
	return b.changeServer(ctx, c, render.StatusView{Changed: true}, news.Server.TurnOff)
}

// changeServer saves an admin's change, has the post and the role looked at again, and shows the status.
func (b *Bot) changeServer(ctx context.Context, c *call, view render.StatusView, rule func(news.Server) news.Server) (_ interaction.Response, err error) {
	if view.Server, err = b.Store.UpdateServer(ctx, c.Guild, rule, news.SendPost, news.MoveRole); err != nil {
		return fail(err)
	}
	return b.showStatus(c, view)
}

func (b *Bot) showStatus(c *call, view render.StatusView) (interaction.Response, error) {
	view.Now, view.GrantLink = c.now, b.inviteWith(view.Server, 0)
	view.TokenIsRejected = b.TokenIsRejected()
	return reply(c.private.Status(view)), nil
}

// inviteWith returns the invite link with further permissions. Using it replaces all of the
// bot's permissions, so it also has those that the server's thread and role need.
func (b *Bot) inviteWith(server news.Server, wanted interaction.Permissions) string {
	if server.OpensThread {
		wanted |= interaction.CreateThreads
	}
	if server.Role.ID != 0 || server.Role.Failure == news.Denied {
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

// champion chooses the champions' role, or with no option stops giving it. The scheduler then gives it or takes it back.
func (b *Bot) champion(ctx context.Context, c *call) (interaction.Response, error) {
	role := c.Options["role"].Role
	if role == game.RoleID(c.Guild) {
		return fail(game.Refuse("admin.everyone"))
	}
	if role != 0 && b.CheckRole != nil {
		if err := b.needMember(ctx, c); err != nil {
			return fail(err)
		}
		if cause := news.FailureIn(b.CheckRole(ctx, c.Guild, role, c.User.ID)).Cause; cause != news.None {
			server, err := b.Store.Server(ctx, c.Guild)
			if err != nil {
				return fail(err)
			}
			return reply(c.private.RoleRefused(cause, b.inviteWith(server, interaction.ManageRoles))), nil
		}
	}
	if err := b.Store.DoubtGrants(ctx, c.Guild); err != nil {
		return fail(err)
	}
	view := render.StatusView{Changed: true, RoleDropped: role == 0}
	return b.changeServer(ctx, c, view, func(s news.Server) news.Server { return s.ChooseRole(role, c.now) })
}

func setHidden(hidden bool) handler {
	return func(b *Bot, ctx context.Context, c *call) (interaction.Response, error) {
		player := c.Options["user"].User
		if err := b.Store.SetHidden(ctx, c.Guild, player.ID, hidden); err != nil {
			return fail(err)
		}
		return reply(c.private.Hidden(player, hidden)), nil
	}
}

// askTimeout bounds a request that a handler makes to Discord. It leaves time to answer without a deferral.
const askTimeout = 1500 * time.Millisecond

// needMember refuses if the server has added the commands but not the bot itself, which only
// Discord can tell. If Discord does not answer, it lets the command go on.
func (b *Bot) needMember(ctx context.Context, c *call) error {
	if b.InServer == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	switch member, err := b.InServer(ctx, c.Guild); {
	case err != nil:
		b.Log.WarnContext(ctx, "membership not checked", "server", c.Guild, "error", err)
	case !member:
		return b.noMember()
	}
	return nil
}

func (b *Bot) noMember() error {
	return &game.Refusal{Message: "admin.no_member", Vars: render.Vars{"Link": b.InviteURL}}
}

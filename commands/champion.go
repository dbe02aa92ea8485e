package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// champion chooses the champions' role, or with no option stops giving it. The scheduler then gives it or takes it back.
func (b *Bot) champion(ctx context.Context, c *call) (interaction.Response, error) {
	role := c.Options["role"].Role
	if role == game.RoleID(c.Guild) {
		return fail(game.Refuse("admin.everyone"))
	}
	if role != 0 && b.Roles != nil {
		if err := b.needMember(ctx, c); err != nil {
			return fail(err)
		}
		if trouble := news.TroubleIn(b.Roles.CheckRole(ctx, c.Guild, role, c.User.ID)); trouble != news.None {
			server, err := b.Store.News(ctx, c.Guild)
			if err != nil {
				return fail(err)
			}
			return reply(c.private.RoleRefused(trouble, b.inviteWith(server, interaction.ManageRoles))), nil
		}
	}
	return b.changeServer(ctx, c, func(s news.Server) news.Server { return s.ChooseRole(role, c.now) })
}

// takeRolesBack is for a player who is deleting their data, after which the bot no longer knows that it gave them a role.
// A failure is only logged, because nothing may stand in the way of deleting.
func (b *Bot) takeRolesBack(ctx context.Context, player game.UserID) {
	if b.Roles == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	grants, err := b.Store.GrantsTo(ctx, player)
	for _, grant := range grants {
		err = errors.Join(err, b.Roles.TakeRole(ctx, grant))
	}
	if err != nil {
		b.Log.WarnContext(ctx, "champion role not taken back", "error", err)
	}
}

package commands

import (
	"context"

	"clocksbot/internal/interaction"
)

func setHidden(hidden bool) handler {
	return func(b *Bot, ctx context.Context, c *call) (interaction.Response, error) {
		player := c.Options["user"].User
		if err := b.Store.SetHidden(ctx, c.Guild, player.ID, hidden); err != nil {
			return fail(err)
		}
		return reply(c.private.Hidden(player, hidden)), nil
	}
}

package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) share(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.store.Game(ctx, c.press.Target)
	if err != nil {
		return refuse(err)
	}
	if g.Owner != c.User.ID {
		return refuse(game.ErrNotYours)
	}
	if _, ranked := g.Result(); !ranked {
		return refuse(interaction.ErrUnknown) // No such game has this button.
	}
	if err := b.store.ClaimShare(ctx, g, c.Channel, c.ID); err != nil {
		return refuse(err)
	}
	response := reply(c.public.Share(g, c.User))
	response.Settled = func(ctx context.Context, d interaction.Delivery) error {
		if d.Shown {
			return nil
		}
		return b.store.ReleaseShare(ctx, c.User.ID, c.ID)
	}
	return response, nil
}

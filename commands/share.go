package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) share(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.Store.Game(ctx, c.click.Target)
	if err != nil {
		return fail(err)
	}
	if g.Owner != c.User.ID {
		return fail(game.ErrNotYours)
	}
	if _, ranked := g.Result(); !ranked && (!g.Kind().Series || g.Status(c.timeOf(g)) == game.Playing) {
		return fail(game.ErrUnknown) // The bot shows Share only on games that can be shared.
	}
	if err := b.Store.ClaimShare(ctx, g, c.Channel, c.ID); err != nil {
		return fail(err)
	}
	return reply(c.public.Share(g, c.User)), nil
}

// releaseShare lets the player share again.
func (b *Bot) releaseShare(ctx context.Context, c *call) error {
	return b.Store.ReleaseShare(ctx, c.User.ID, c.ID)
}

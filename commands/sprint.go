package commands

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) sprint(ctx context.Context, c *call) (interaction.Response, error) {
	variant, err := c.dailyVariant()
	if err != nil {
		return fail(err)
	}
	g, err := game.NewSprint(c.origin(), variant, b.IntN)
	if err != nil {
		return fail(err)
	}
	return b.start(ctx, c, g)
}

// timeOf is the present moment for a game: by Discord's clock if presses time it, and otherwise by the bot's.
func (c *call) timeOf(g game.Game) time.Time {
	if g.Kind().TimedByPresses {
		return c.ID.Time()
	}
	return c.now
}

// loadBestSprint adds the player's best of their other sprints to one that has ended.
func (b *Bot) loadBestSprint(ctx context.Context, v *render.GameView) (err error) {
	if g := v.Game; g.Kind().Series && g.Status(v.Now) != game.Playing {
		v.BestSprint, err = b.Store.BestSprint(ctx, g.Variant, g.Owner, g.ID)
	}
	return err
}

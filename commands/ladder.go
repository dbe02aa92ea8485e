package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) ladderFeature() feature {
	return feature{
		commands: []command{b.defineGame("clocks ladder", "command.ladder", b.ladder)},
		buttons:  buttons{interaction.VerbLadder: {handle: b.ladder}},
	}
}

// ladder shows the player's open rated board, or else deals the next.
func (b *Bot) ladder(ctx context.Context, c *call) (interaction.Response, error) {
	rating, open, err := b.store.Rating(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	var g game.Game
	if open == 0 {
		g, err = b.store.OpenRated(ctx, game.NewRated(c.origin(), rating, b.intN))
	} else if err = b.store.ReopenGame(ctx, open, c.Channel, c.now); err == nil {
		g, err = b.store.Game(ctx, open)
	}
	if err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: g})
}

// loadRating adds the player's rating to a rated board.
func (b *Bot) loadRating(ctx context.Context, v *render.GameView) (err error) {
	if v.Game.Kind().Rated {
		v.Rating, err = b.store.RatingChange(ctx, v.Game)
	}
	return err
}

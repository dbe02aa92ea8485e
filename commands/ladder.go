package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) ladder(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.ratedBoard(ctx, c)
	if err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: g})
}

// ratedBoard returns the player's open rated board. If they have none that can still be played, it deals the next.
func (b *Bot) ratedBoard(ctx context.Context, c *call) (game.Game, error) {
	rating, open, err := b.Store.Rating(ctx, c.User.ID)
	if err != nil {
		return game.Game{}, err
	}
	if open != 0 {
		switch g, err := b.Store.Game(ctx, open); {
		case err == nil && g.CanBeRated():
			return g, b.Store.ReopenGame(ctx, open, c.Channel, c.now)
		case err != nil && !errors.Is(err, game.ErrGameGone):
			return g, err
		}
	}
	return b.Store.OpenRated(ctx, game.NewRated(c.origin(), rating, b.IntN))
}

// loadRating adds the player's rating to a rated board.
func (b *Bot) loadRating(ctx context.Context, v *render.GameView) (err error) {
	if v.Game.Kind().Rated {
		v.Rating, err = b.Store.RatingChange(ctx, v.Game)
	}
	return err
}

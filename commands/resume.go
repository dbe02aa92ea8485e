package commands

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) resume(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := latestGame(ctx, c, b.Store.GameToResume)
	if err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: g})
}

func latestGame(ctx context.Context, c *call, find func(context.Context, game.UserID, game.ChannelID, time.Time) (game.Game, error)) (game.Game, error) {
	g, err := find(ctx, c.User.ID, c.Channel, c.now)
	if errors.Is(err, game.ErrGameGone) {
		err = game.Refuse("refuse.no_game_here")
	}
	return g, err
}

package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) resumeFeature() feature {
	return feature{commands: []command{b.defineGame("clocks resume", "command.resume", b.resume)}}
}

func (b *Bot) resume(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.latestGame(ctx, c)
	if err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: g})
}

func (b *Bot) latestGame(ctx context.Context, c *call) (game.Game, error) {
	g, err := b.store.LatestGame(ctx, c.User.ID, c.Channel, c.now)
	if errors.Is(err, game.ErrGameGone) {
		err = game.ErrNoGameHere
	}
	return g, err
}

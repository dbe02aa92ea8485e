package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/render"
)

// gameLocale keeps a shared board in one language, whoever presses.
func (c *call) gameLocale(g game.Game) string {
	if g.Kind().Shared {
		return g.Locale
	}
	return c.Locale
}

// showGame answers with a fresh copy of a game.
func (b *Bot) showGame(ctx context.Context, c *call, view render.GameView) (interaction.Response, error) {
	view.Now = c.now
	message, err := b.drawGame(ctx, c.gameLocale(view.Game), view)
	if err != nil {
		return fail(err)
	}
	return reply(message), nil
}

// updateGame redraws the pressed message. A refusal is redrawn too if it shows
// that the player's message was out of date.
func (b *Bot) updateGame(ctx context.Context, c *call, view render.GameView, refusal error) (interaction.Response, error) {
	stale := errors.Is(refusal, game.ErrOutdated) || errors.Is(refusal, game.ErrOver) || errors.Is(refusal, game.ErrNothingToUndo)
	if refusal != nil && !stale {
		return fail(refusal)
	}
	view.Now = c.now
	locale := c.gameLocale(view.Game)
	message, err := b.drawGame(ctx, locale, view)
	if err != nil {
		return fail(err)
	}
	response := update(message)
	response.Shows = live.OfGame(view.Game, locale)
	return response, refusal
}

func (b *Bot) redrawGame(ctx context.Context, shown live.Stamp) (interaction.Message, live.Stamp, error) {
	g, err := b.store.Game(ctx, shown.ID)
	if err != nil {
		return interaction.Message{}, shown, err
	}
	message, err := b.drawGame(ctx, shown.Locale, render.GameView{Game: g, Now: b.now()})
	return message, live.OfGame(g, shown.Locale), err
}

// drawGame loads what the end of a ranked game or of a race shows, and draws the game.
func (b *Bot) drawGame(ctx context.Context, locale string, view render.GameView) (interaction.Message, error) {
	g := view.Game
	switch ended := g.Status(view.Now) != game.Playing; {
	case ended && g.Kind().Ranked:
		player, err := b.store.Player(ctx, g.Owner, view.Now)
		if err != nil {
			return interaction.Message{}, err
		}
		view.Player = &player
	case ended && g.Race != 0:
		race, err := b.store.Race(ctx, g.Race)
		if err != nil {
			return interaction.Message{}, err
		}
		view.Race = &race
	}
	return b.catalog.In(locale).Game(view), nil
}

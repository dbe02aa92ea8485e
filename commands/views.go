package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/render"
)

// showGame answers with a fresh copy of a game.
func (b *Bot) showGame(ctx context.Context, c *call, view render.GameView) (interaction.Response, error) {
	message, stamp, err := b.drawReply(ctx, c, view)
	if err != nil {
		return fail(err)
	}
	response := reply(message)
	if !stamp.Until.IsZero() {
		response.Shows = stamp
	}
	return response, nil
}

// updateGame redraws the pressed message. A refusal is redrawn too if it shows
// that the player's message was out of date.
func (b *Bot) updateGame(ctx context.Context, c *call, view render.GameView, refusal error) (interaction.Response, error) {
	stale := errors.Is(refusal, game.ErrOutdated) || errors.Is(refusal, game.ErrOver) || errors.Is(refusal, game.ErrNothingToUndo)
	if refusal != nil && !stale {
		return fail(refusal)
	}
	message, stamp, err := b.drawReply(ctx, c, view)
	if err != nil {
		return fail(err)
	}
	response := update(message)
	response.Shows = stamp
	return response, refusal
}

// drawReply draws a game for the player who called, and says which state of it the message shows.
func (b *Bot) drawReply(ctx context.Context, c *call, view render.GameView) (interaction.Message, live.Stamp, error) {
	view.Now = c.timeOf(view.Game)
	if err := b.loadServerNews(ctx, c, &view); err != nil {
		return interaction.Message{}, live.Stamp{}, err
	}
	printer := b.gamePrinter(view.Game, c.Locale)
	message, err := b.drawGame(ctx, printer, view)
	return message, live.OfGame(view.Game, printer.Locale(), view.Now), err
}

func (b *Bot) redrawGame(ctx context.Context, shown live.Stamp) (interaction.Message, live.Stamp, error) {
	g, err := b.Store.Game(ctx, shown.ID)
	if err != nil {
		return interaction.Message{}, shown, err
	}
	now := b.Now()
	message, err := b.drawGame(ctx, b.gamePrinter(g, shown.Locale), render.GameView{Game: g, Now: now})
	return message, live.OfGame(g, shown.Locale, now), err
}

// drawGame loads whatever else the game's message shows, such as its player or its race, and draws it.
func (b *Bot) drawGame(ctx context.Context, printer *render.Printer, view render.GameView) (interaction.Message, error) {
	for _, load := range []func(context.Context, *render.GameView) error{b.loadPlayer, b.loadRace, b.loadLessons, b.loadRating, b.loadBestSprint} {
		if err := load(ctx, &view); err != nil {
			return interaction.Message{}, err
		}
	}
	return printer.Game(view), nil
}

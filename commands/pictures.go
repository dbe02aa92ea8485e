package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// gamePrinter keeps a shared board in one language, whoever presses.
func (b *Bot) gamePrinter(c *call, g game.Game) *render.Printer {
	if g.Mode == game.Coop {
		return b.catalog.In(g.Locale)
	}
	return c.private
}

// showGame answers with a fresh copy of a game.
func (b *Bot) showGame(ctx context.Context, c *call, view render.GameView) (interaction.Response, error) {
	view.Now = c.now
	message, err := b.drawGame(ctx, b.gamePrinter(c, view.Game), view)
	if err != nil {
		return refuse(err)
	}
	return reply(message), nil
}

// drawGame loads what the end of a daily or a race shows, and draws the game.
func (b *Bot) drawGame(ctx context.Context, printer *render.Printer, view render.GameView) (interaction.Message, error) {
	g := view.Game
	switch ended := g.Status(view.Now) != game.Playing; {
	case ended && g.Mode == game.Daily:
		player, err := b.store.Player(ctx, g.Owner, view.Now)
		if err != nil {
			return interaction.Message{}, err
		}
		view.Player = &player
	case ended && g.Mode == game.Racing:
		race, err := b.store.Race(ctx, g.Race)
		if err != nil {
			return interaction.Message{}, err
		}
		view.Race = &race
	}
	return printer.Game(view), nil
}

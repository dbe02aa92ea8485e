package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/solver"
)

func (b *Bot) playFeature() feature {
	return feature{
		commands: []command{b.defineGame("clocks play", "command.play", b.play, b.difficultyOption(), b.textOption("board", "option.own_board"))},
		buttons:  buttons{interaction.VerbPlay: {handle: b.play}},
	}
}

func (b *Bot) play(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.newGame(ctx, c, game.Practice)
	if err != nil {
		return fail(err)
	}
	return b.start(ctx, c, g)
}

// newGame returns a game of the board that was given, or else of a dealt one.
func (b *Bot) newGame(ctx context.Context, c *call, mode game.Mode) (game.Game, error) {
	if !c.has("board") {
		board, err := c.difficulty().Deal(b.intN, c.now)
		g := game.New(c.origin(), mode, board)
		g.Difficulty = c.difficulty()
		return g, err
	}
	if c.has("difficulty") {
		return game.Game{}, interaction.ErrBothBoards
	}
	board, _, err := b.readBoard(ctx, c, c.Text("board"))
	if err == nil && board == solver.Solved {
		err = game.ErrAlreadySolved
	}
	return game.New(c.origin(), mode, board), err
}

// start saves a new game and shows it.
func (b *Bot) start(ctx context.Context, c *call, g game.Game) (interaction.Response, error) {
	g, err := b.store.CreateGame(ctx, g)
	if err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: g})
}

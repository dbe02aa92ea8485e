package commands

import (
	"context"

	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

func (b *Bot) checkFeature() feature {
	return feature{commands: []command{b.define("clocks check", "command.check", b.check,
		required(b.textOption("board", "option.board")), required(b.textOption("moves", "option.moves")), b.notationOption())}}
}

func (b *Bot) check(ctx context.Context, c *call) (interaction.Response, error) {
	board, notation, err := b.readBoard(ctx, c, c.Text("board"))
	if err != nil {
		return fail(err)
	}
	moves, err := solver.ParseMoves(c.Text("moves"))
	if err != nil {
		return fail(err)
	}
	return reply(c.private.Check(board, notation, moves)), nil
}

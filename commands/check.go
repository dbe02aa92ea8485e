package commands

import (
	"context"
	"strings"

	"clocksbot/internal/input"
	"clocksbot/internal/interaction"
)

func (b *Bot) check(ctx context.Context, c *call) (interaction.Response, error) {
	deal, notation, err := b.readBoard(ctx, c)
	if err != nil {
		return fail(err)
	}
	// The bot prints the solution of a solved board as words, and people paste those back.
	text := strings.TrimSuffix(c.Text("moves"), c.private.Text("solve.no_moves", nil))
	moves, err := deal.Keypad.ParseMoves(input.WithoutAnd(text))
	if err != nil {
		return fail(err)
	}
	return reply(c.private.Check(deal.Keypad, deal.Board, notation, moves)), nil
}

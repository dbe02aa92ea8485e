package commands

import (
	"context"

	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) solve(ctx context.Context, c *call) (interaction.Response, error) {
	deal, notation, err := b.readBoard(ctx, c)
	if err != nil {
		return fail(err)
	}
	view := render.SolveView{Board: deal.Board, Keypad: deal.Keypad, Notation: notation, Steps: c.Flag("steps"), Explain: c.Flag("explain")}
	if !c.Flag("private") {
		if view.Withheld, err = b.isContested(ctx, c, deal); err != nil {
			return fail(err)
		}
	}
	return c.replyAs(c.Flag("private") || view.Withheld, func(p *render.Printer) interaction.Message { return p.Solution(view) }), nil
}

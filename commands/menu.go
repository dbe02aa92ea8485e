package commands

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/solver"
)

// chatMarkup matches mentions, timestamps and links, whose digits are no clocks.
// Custom emoji are left to the reader, which knows the bot's faces.
var chatMarkup = regexp.MustCompile(`<(?:[@#/]|t:)[^<>\n]*\d[^<>\n]*>|https?://\S+`)

// leadingFaces matches the board at the top of the bot's own messages in the text style, where other numbers follow it.
var leadingFaces = regexp.MustCompile(`^(?:[🕒🕕🕘🕛]{3}\n){3}`)

// boardText leaves out whatever follows such a board.
func boardText(text string) string { return cmp.Or(leadingFaces.FindString(text), text) }

// solveMessage solves the first part of the message that holds a board. If none
// does, it reports the first part that came close.
func (b *Bot) solveMessage(ctx context.Context, c *call) (interaction.Response, error) {
	failure := solver.ErrNoBoard
	for _, text := range c.Texts {
		board, notation, err := solver.Parse(chatMarkup.ReplaceAllString(boardText(text), " "), solver.Auto)
		if err != nil {
			if errors.Is(failure, solver.ErrNoBoard) {
				failure = err
			}
			continue
		}
		if err := b.refuseSpoiler(ctx, c, game.Deal{Board: board}); err != nil {
			return fail(err)
		}
		view := render.SolveView{Board: board, Notation: notation}
		return c.replyAs(true, func(p *render.Printer) interaction.Message { return p.Solution(view) }), nil
	}
	return fail(failure)
}

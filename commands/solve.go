package commands

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
	"clocksbot/solver"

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

func (b *Bot) hint(ctx context.Context, c *call) (interaction.Response, error) {
	switch {
	case !c.has("board") && c.has("keys"):
		return fail(game.RefuseText("refuse.missing", "board"))
	case !c.has("board"):
		return b.hintLatestGame(ctx, c)
	}
	deal, notation, err := b.readBoard(ctx, c)
	if err == nil {
		err = checkPlayable(deal)
	}
	if err != nil {
		return fail(err)
	}
	return reply(c.private.Hint(deal.Keypad, deal.Board, notation)), nil
}

func (b *Bot) hintLatestGame(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := latestGame(ctx, c, b.Store.LatestGame)
	if err != nil {
		return fail(err)
	}
	if g.HintWouldLose() {
		return b.showAfresh(ctx, c, render.GameView{Game: g, ConfirmingHint: true, Asker: c.User})
	}
	if g, err = b.apply(ctx, c, g.ID, c.act(game.Hint, g.State().Board)); err != nil {
		return fail(err)
	}
	return b.showAfresh(ctx, c, render.GameView{Game: g, AskedForHint: true})
}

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

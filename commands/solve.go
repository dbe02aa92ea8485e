package commands

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/solver"
)

func (b *Bot) solve(ctx context.Context, c *call) (interaction.Response, error) {
	q, err := b.readBoard(ctx, c)
	if err != nil {
		return fail(err)
	}
	if c.Flag("steps") {
		q.Wants |= game.WantsSteps
	}
	if c.Flag("explain") {
		q.Wants |= game.WantsReasons
	}
	return b.answer(ctx, c, q, c.Flag("private"))
}

// answer keeps an answer private if it would spoil something for others. Otherwise a
// private one offers Show in channel, where somebody else would see that.
func (b *Bot) answer(ctx context.Context, c *call, q game.Query, private bool) (interaction.Response, error) {
	contested, err := b.isContested(ctx, c, q.Deal)
	if err != nil {
		return fail(err)
	}
	view := render.AnswerView{Query: q, Withheld: contested && !private, CanShow: private && !contested && c.needAudience() == nil}
	return c.replyAs(private || contested, func(p *render.Printer) interaction.Message { return p.Answer(view) }), nil
}

func (b *Bot) check(ctx context.Context, c *call) (interaction.Response, error) {
	q, err := b.readBoard(ctx, c)
	if err != nil {
		return fail(err)
	}
	// The bot prints the solution of a solved board as words, and people paste those back.
	text := strings.TrimSuffix(c.Text("moves"), c.private.Text("solve.no_moves", nil))
	moves, err := q.Keypad.ParseMoves(input.WithoutAnd(text))
	if err != nil {
		return fail(err)
	}
	q.Wants, q.Attempt = game.WantsCheck, q.Deal.Attempt(moves)
	return b.answer(ctx, c, q, true)
}

func (b *Bot) hint(ctx context.Context, c *call) (interaction.Response, error) {
	switch {
	case !c.has("board") && c.has("keys"):
		return fail(game.RefuseText("refuse.missing", "board"))
	case !c.has("board"):
		return b.hintLatestGame(ctx, c)
	}
	q, err := b.readBoard(ctx, c)
	if err == nil {
		err = checkPlayable(q.Deal)
	}
	if err != nil {
		return fail(err)
	}
	q.Wants = game.WantsHint
	return b.answer(ctx, c, q, true)
}

func (b *Bot) hintLatestGame(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.Store.LatestGame(ctx, c.User.ID, c.Channel, c.now)
	switch {
	case errors.Is(err, game.ErrGameGone):
		return fail(errNoGameHere)
	case err != nil:
		return fail(err)
	case g.HintWouldLose():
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
		q := game.Query{Deal: game.Deal{Board: board}, Notation: notation}
		if err := b.refuseSpoiler(ctx, c, q.Deal); err != nil {
			return fail(err)
		}
		return b.answer(ctx, c, q, true)
	}
	return fail(failure)
}

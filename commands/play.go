package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) play(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.newGame(ctx, c, game.Practice)
	if err != nil {
		return fail(err)
	}
	return b.start(ctx, c, g)
}

// newGame returns a game on the board and keys that the player gave. Whatever they left out is chosen at random.
func (b *Bot) newGame(ctx context.Context, c *call, mode game.Mode) (game.Game, error) {
	switch {
	case c.has("keys") && c.has("variant"):
		return game.Game{}, game.Refuse("refuse.both_keypads")
	case c.has("board") && c.has("difficulty"):
		return game.Game{}, game.Refuse("refuse.both_boards")
	case c.has("board"):
		deal, err := b.ownBoard(ctx, c)
		return deal.Begin(c.origin(), mode), err
	}
	deal, err := b.deal(c)
	if err == nil && c.has("keys") {
		err = b.refuseSpoiler(ctx, c, deal)
	}
	g := deal.Begin(c.origin(), mode)
	if !c.has("keys") {
		g.Difficulty = c.difficulty()
	}
	return g, err
}

func (b *Bot) deal(c *call) (game.Deal, error) {
	if !c.has("keys") {
		return c.variant().Deal(c.difficulty(), b.IntN, c.now)
	}
	keypad, err := c.keypad()
	if err != nil {
		return game.Deal{}, err
	}
	return c.difficulty().DealOn(keypad, b.IntN, c.now)
}

func (b *Bot) ownBoard(ctx context.Context, c *call) (game.Deal, error) {
	deal, _, err := b.readBoard(ctx, c)
	if err == nil && c.variant() != game.Classic { // Wild and Tangle keys can solve every board.
		board := deal.Board
		deal, err = b.deal(c)
		deal.Board = board
	}
	if err != nil {
		return deal, err
	}
	return deal, checkPlayable(deal)
}

// start saves a new game and shows it.
func (b *Bot) start(ctx context.Context, c *call, g game.Game) (interaction.Response, error) {
	g, err := b.Store.CreateGame(ctx, g)
	if err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: g})
}

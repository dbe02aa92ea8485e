package commands

import (
	"context"
	"errors"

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
	case c.has("keys"):
		deal, err := b.ownKeys(ctx, c)
		g := deal.Begin(c.origin(), mode)
		g.Fresh = mode == game.Practice
		return g, err
	}
	difficulty := c.difficultyOr(game.Easy)
	g := c.variant().Deal(difficulty, b.IntN, c.now).Begin(c.origin(), mode)
	g.Fresh, g.Difficulty = mode == game.Practice, difficulty
	return g, nil
}

func (b *Bot) ownKeys(ctx context.Context, c *call) (game.Deal, error) {
	keypad, err := c.keypad()
	if err != nil {
		return game.Deal{}, err
	}
	deal := c.difficultyOr(game.Easy).DealOn(keypad, b.IntN, c.now)
	return deal, b.refuseSpoiler(ctx, c, deal)
}

func (b *Bot) ownBoard(ctx context.Context, c *call) (game.Deal, error) {
	q, err := b.readBoard(ctx, c)
	if err != nil {
		return game.Deal{}, err
	}
	deal := q.Deal
	if c.variant() != game.Classic { // Wild and Tangle keys can solve every board.
		deal = c.variant().Deal(game.Easy, b.IntN, c.now)
		deal.Board = q.Board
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

func (b *Bot) ladder(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.ratedBoard(ctx, c)
	if err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: g})
}

// ratedBoard returns the player's open rated board. If they have none that can still be played, it deals the next.
func (b *Bot) ratedBoard(ctx context.Context, c *call) (game.Game, error) {
	rating, open, err := b.Store.Rating(ctx, c.User.ID)
	if err != nil {
		return game.Game{}, err
	}
	if open != 0 {
		switch g, err := b.Store.Game(ctx, open); {
		case err == nil && g.CanBeRated():
			return g, b.Store.ReopenGame(ctx, open, c.Channel, c.now)
		case err != nil && !errors.Is(err, game.ErrGameGone):
			return g, err
		}
	}
	return b.Store.OpenRated(ctx, game.NewRated(c.origin(), rating, b.IntN))
}

func (b *Bot) sprint(ctx context.Context, c *call) (interaction.Response, error) {
	variant, err := c.dailyVariant()
	if err != nil {
		return fail(err)
	}
	return b.start(ctx, c, game.NewSprint(c.origin(), variant, b.IntN))
}

package commands

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) daily(ctx context.Context, c *call) (interaction.Response, error) {
	return b.openPuzzle(ctx, c, c.Text("puzzle"))
}

func (b *Bot) pastPuzzle(ctx context.Context, c *call) (interaction.Response, error) {
	return b.openPuzzle(ctx, c, "#"+strconv.Itoa(int(c.click.Puzzle)))
}

func (b *Bot) openPuzzle(ctx context.Context, c *call, text string) (interaction.Response, error) {
	variant, err := b.puzzleVariant(c, text)
	if err != nil {
		return fail(err)
	}
	name, err := input.ReadPuzzle(text)
	if err != nil {
		return fail(err)
	}
	server, err := b.Store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	game.PrepareDailies(c.now)
	clockIsWrong := b.ClockIsWrong()
	player, opened, err := b.Store.UpdatePlayer(ctx, []game.Variant{variant}, c.User.ID, c.now, func(p game.Player) (game.Player, []game.Game, error) {
		p, dealt, err := p.AskFor(name, server.Zone, c.origin())
		if len(dealt) > 0 && clockIsWrong {
			return p, nil, game.Refuse("refuse.clock_daily")
		}
		return p, dealt, err
	})
	if err != nil {
		return fail(err)
	}
	puzzle, err := game.PuzzleNamed(name, player.Today(c.now))
	if err != nil {
		return fail(err)
	}
	g, err := b.dailyGame(ctx, c, player, puzzle, len(opened) > 0)
	if err != nil {
		return fail(err)
	}
	response, err := b.showGame(ctx, c, render.GameView{Game: g})
	if err == nil && !g.Kind().Ranked && puzzle == player.Today(c.now) {
		response.Messages = append([]interaction.Message{c.private.SecondAttempt()}, response.Messages...)
	}
	return response, err
}

// puzzleVariant is the variant that a typed name such as "Wild #31" gives, or else the one chosen.
func (b *Bot) puzzleVariant(c *call, text string) (game.Variant, error) {
	chosen, err := c.dailyVariant()
	named := b.Catalog.VariantsNamedIn(text)
	switch {
	case err != nil || len(named) == 0:
		return chosen, err
	case len(named) > 1 || !slices.Contains(game.DailyVariants(), named[0]):
		return chosen, game.RefuseText("refuse.bad_puzzle", text)
	case c.has("variant") && named[0] != chosen:
		return chosen, game.RefuseText("refuse.puzzle_variant", text)
	}
	return named[0], nil
}

// dailyGame returns the ranked game of a puzzle. It starts an unranked game for a past puzzle
// whose ranked game is not open, and for any whose ranked game is gone for good.
func (b *Bot) dailyGame(ctx context.Context, c *call, player game.Player, puzzle game.Puzzle, justOpened bool) (game.Game, error) {
	g, err := b.Store.DailyGame(ctx, player.Variant, player.ID, puzzle)
	gone := errors.Is(err, game.ErrGameGone)
	open := err == nil && g.Status(c.now) == game.Playing && g.Counts(c.now)
	switch {
	case err != nil && !gone:
		return g, err
	case gone || puzzle < player.Today(c.now) && !open:
		seen, err := b.Store.HasSeenPuzzle(ctx, player.Variant, player.ID, puzzle)
		if err != nil {
			return g, err
		}
		g = player.Variant.NewArchive(c.origin(), puzzle)
		g.Fresh = !seen
		return b.Store.CreateGame(ctx, g)
	case open && !justOpened:
		return g, b.Store.ReopenGame(ctx, g.ID, c.Channel, c.now)
	}
	return g, err
}

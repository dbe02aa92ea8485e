package commands

import (
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// readBoard is the one way in for a typed board, so that no command can spoil
// the asker's own open game of a guarded kind.
func (b *Bot) readBoard(ctx context.Context, c *call, text string) (solver.Board, solver.Notation, error) {
	board, notation, err := solver.Parse(text, c.notation())
	if err != nil {
		return board, notation, err
	}
	return board, notation, b.refuseSpoiler(ctx, c, board)
}

func (b *Bot) refuseSpoiler(ctx context.Context, c *call, board solver.Board) error {
	games, err := b.store.ContestedGames(ctx, c.User.ID, c.now)
	if err != nil {
		return err
	}
	for _, g := range games {
		if !g.IsSpoiledBy(board) {
			continue
		}
		if g.Race == 0 {
			return g.Kind().Guard
		}
		race, err := b.store.Race(ctx, g.Race)
		if err != nil {
			return err
		}
		if race.Phase(c.now) != game.Closed {
			return g.Kind().Guard
		}
	}
	return nil
}

// isCurrentPuzzle reports whether the board is today's puzzle in any zone.
func (c *call) isCurrentPuzzle(board solver.Board) bool {
	return slices.Contains(game.CurrentBoards(c.now), board)
}

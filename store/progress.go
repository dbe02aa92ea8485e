package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// recordProgress notes a player's first solve, and a solved lesson or past puzzle.
func recordProgress(db *sqldb.Session, ending game.Ending) error {
	const record = `INSERT INTO progress (user_id, track, item) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	if ending.Game.Newcomer && ending.SolvedAny() {
		if err := db.Exec(record, ending.Game.Owner, game.FirstSolveTrack, 1); err != nil {
			return err
		}
	}
	if track, item, completed := ending.Progress(); completed {
		return db.Exec(record, ending.Game.Owner, track, item)
	}
	return nil
}

// SolvedLessons lists the ids of the lessons that a player has solved.
func (s *Store) SolvedLessons(ctx context.Context, player game.UserID) ([]int, error) {
	return sqldb.List[int](s.read(ctx, "load lessons"), `SELECT item FROM progress WHERE user_id = $1 AND track = $2`, player, game.LessonTrack)
}

// SolvedPuzzles lists in order the daily puzzles that a player has solved, on their day or later.
func (s *Store) SolvedPuzzles(ctx context.Context, v game.Variant, player game.UserID) ([]game.Puzzle, error) {
	return sqldb.List[game.Puzzle](s.read(ctx, "load solved puzzles"), `
		SELECT item FROM progress WHERE user_id = $1 AND track = $2
		UNION SELECT puzzle FROM results WHERE user_id = $1 AND variant = $3 AND solved = 1 ORDER BY 1`, player, v.ArchiveTrack(), v)
}

// HasSeenPuzzle reports whether a player has opened a daily puzzle before, as far as the store still knows.
func (s *Store) HasSeenPuzzle(ctx context.Context, v game.Variant, player game.UserID, puzzle game.Puzzle) (bool, error) {
	return sqldb.One[bool](s.read(ctx, "find earlier game"), `
		SELECT 1 FROM games WHERE owner_id = $1 AND variant = $2 AND puzzle = $3
		UNION SELECT 1 FROM progress WHERE user_id = $1 AND track = $4 AND item = $3`, player, v, puzzle, v.ArchiveTrack())
}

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
func (s *Store) SolvedLessons(ctx context.Context, player game.UserID) (ids []int, err error) {
	err = s.read(ctx, "load lessons", func(db *sqldb.Session) error {
		ids, err = sqldb.List(db, `SELECT item FROM progress WHERE user_id = $1 AND track = $2`, sqldb.Args{player, game.LessonTrack}, sqldb.Column[int])
		return err
	})
	return ids, err
}

// SolvedPuzzles lists in order the daily puzzles that a player has solved, on their day or later.
func (s *Store) SolvedPuzzles(ctx context.Context, v game.Variant, player game.UserID) (puzzles []game.Puzzle, err error) {
	err = s.read(ctx, "load solved puzzles", func(db *sqldb.Session) error {
		puzzles, err = sqldb.List(db, `
			SELECT item FROM progress WHERE user_id = $1 AND track = $2
			UNION SELECT puzzle FROM results WHERE user_id = $1 AND variant = $3 AND solved = 1 ORDER BY 1`, sqldb.Args{player, v.ArchiveTrack(), v}, sqldb.Column[game.Puzzle])
		return err
	})
	return puzzles, err
}

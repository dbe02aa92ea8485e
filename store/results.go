package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// isDaily selects a variant's ranked games. It matches the condition of their unique index, so that queries can use it.
func isDaily(v game.Variant) string { return `mode = '` + string(v.DailyMode()) + `'` }

// recordResult adds a ranked game's result to the totals, and recomputes the player's summary
// from their whole history: yesterday's game may end after today's.
func recordResult(db *sqldb.Session, ending game.Ending) error {
	g := ending.Game
	r, ranked := g.Result()
	if !ranked {
		return nil
	}
	err := db.Exec(`INSERT INTO results (user_id, variant, puzzle, par, score, solved, spared) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		g.Owner, g.Variant, r.Puzzle, r.Par, r.Score, r.Solved, r.Spared)
	if err == nil && r.Solved {
		err = addToTotals(db, g.Variant, g.Owner, r)
	}
	if err != nil {
		return err
	}
	history, err := loadResults(db, g.Variant, g.Owner, max(r.Puzzle, game.LatestPuzzle(g.ActedAt)))
	if err != nil {
		return err
	}
	if err := saveSummary(db, g.Variant, g.Owner, game.Summarize(history)); err != nil {
		return err
	}
	return recordNews(db, g, r, history)
}

func saveSummary(db *sqldb.Session, v game.Variant, player game.UserID, s game.Summary) error {
	const (
		columns = `played, solved, crowns, points, streak, best_streak, freezes, over_1, over_2, over_3, over_4, over_more, through, recent`
		values  = `$3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16`
	)
	return db.Exec(`
		INSERT INTO summaries (user_id, variant, `+columns+`) VALUES ($1, $2, `+values+`)
		ON CONFLICT (user_id, variant) DO UPDATE SET (`+columns+`) = (`+values+`)`,
		player, v, s.Played, s.Solved, s.Crowns, s.Points, s.Streak, s.BestStreak, s.Freezes,
		s.Over[0], s.Over[1], s.Over[2], s.Over[3], s.Over[4], s.Through, s.Recent)
}

// loadResults lists a player's results up to a puzzle, oldest first.
func loadResults(db sqldb.Reader, v game.Variant, player game.UserID, latest game.Puzzle) ([]game.Result, error) {
	return sqldb.List[game.Result](db, `
		SELECT puzzle, par, score, solved, spared FROM results WHERE user_id = $1 AND variant = $2 AND puzzle <= $3 ORDER BY puzzle`, player, v, latest)
}

func addToTotals(db *sqldb.Session, v game.Variant, player game.UserID, r game.Result) error {
	for _, view := range []game.View{game.ViewToday, game.ViewWeek, game.ViewMonth, game.ViewAll} {
		err := db.Exec(`
			INSERT INTO totals (period, since, user_id, variant, points, crowns, spared)
			VALUES ($1, $2, $3, $4, $6, $7, $8), ($1, $2, $3, $5, $6, $7, $8)
			ON CONFLICT (period, since, variant, user_id) DO UPDATE
			SET points = totals.points + excluded.points, crowns = totals.crowns + excluded.crowns, spared = totals.spared + excluded.spared`,
			view, view.Since(r.Puzzle), player, v, game.Both, r.Points(), r.Crown(), r.Spared)
		if err != nil {
			return err
		}
	}
	return nil
}

// BestTime returns a player's shortest time at par in a daily puzzle, or [game.LongestTime] if they have none below that.
func (s *Store) BestTime(ctx context.Context, v game.Variant, player game.UserID) (game.Seconds, error) {
	spared, err := sqldb.One[game.Seconds](s.read(ctx, "load best time"), `
		SELECT COALESCE(MAX(spared), 0) FROM results WHERE user_id = $1 AND variant = $2 AND solved = 1 AND score = par`, player, v)
	return game.LongestTime - spared, err
}

package store

import (
	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

// isDaily selects a variant's ranked games. It matches the condition of their unique index, so that queries can use it.
func isDaily(v game.Variant) string { return `mode = '` + string(v.DailyMode()) + `'` }

const summaryColumns = `played, solved, crowns, points, streak, best_streak, freezes,
	over_1, over_2, over_3, over_4, over_more, through, recent`

func summaryFields(s *game.Summary) []any {
	return []any{
		&s.Played, &s.Solved, &s.Crowns, &s.Points, &s.Streak, &s.BestStreak, &s.Freezes,
		&s.Over[0], &s.Over[1], &s.Over[2], &s.Over[3], &s.Over[4], &s.Through, (*dayLetters)(&s.Recent),
	}
}

// recordResult adds a ranked game's result to the totals, and recomputes the player's summary
// from their whole history: yesterday's game may end after today's.
func recordResult(db *sqldb.Session, ending game.Ending) error {
	if !ending.Game.Kind().Ranked {
		return nil
	}
	player, v := ending.Game.Owner, ending.Game.Variant
	r, ranked := ending.Game.Result()
	if !ranked {
		return nil
	}
	if err := db.Exec(`INSERT INTO summaries (user_id, variant) VALUES ($1, $2) ON CONFLICT DO NOTHING`, player, v); err != nil {
		return err
	}
	err := db.Exec(`INSERT INTO results (user_id, variant, puzzle, par, score, solved) VALUES ($1, $2, $3, $4, $5, $6)`,
		player, v, r.Puzzle, r.Par, r.Score, r.Solved)
	if err == nil && r.Solved {
		err = addToTotals(db, v, player, r)
	}
	if err != nil {
		return err
	}
	history, err := loadResults(db, v, player, max(r.Puzzle, game.LatestPuzzle(ending.Game.ActedAt)))
	if err != nil {
		return err
	}
	err = db.Exec(`UPDATE summaries SET (`+summaryColumns+`) = ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) WHERE user_id = $15 AND variant = $16`,
		append(summaryFields(new(game.Summarize(history))), player, v)...)
	if err != nil {
		return err
	}
	return recordNews(db, ending.Game, r, history)
}

// loadResults lists a player's results up to a puzzle, oldest first.
func loadResults(db *sqldb.Session, v game.Variant, player game.UserID, latest game.Puzzle) ([]game.Result, error) {
	return sqldb.List(db, `SELECT puzzle, par, score, solved FROM results WHERE user_id = $1 AND variant = $3 AND puzzle <= $2 ORDER BY puzzle`,
		sqldb.Args{player, latest, v}, func(r *game.Result) []any { return []any{&r.Puzzle, &r.Par, &r.Score, &r.Solved} })
}

func addToTotals(db *sqldb.Session, v game.Variant, player game.UserID, r game.Result) error {
	for _, view := range []game.View{game.ViewToday, game.ViewWeek, game.ViewMonth, game.ViewAll} {
		err := db.Exec(`
			INSERT INTO totals (period, since, user_id, variant, points, crowns) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (period, since, user_id, variant) DO UPDATE
			SET points = totals.points + excluded.points, crowns = totals.crowns + excluded.crowns`,
			view, view.Since(r.Puzzle), player, v, r.Points(), r.Crown())
		if err != nil {
			return err
		}
	}
	return nil
}

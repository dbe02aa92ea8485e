package store

import (
	"context"

	"clocksbot/internal/game"
)

func loadResults(db *session, player game.UserID) ([]game.Result, error) {
	return list(db, `SELECT puzzle, par, score, solved FROM results WHERE user_id = $1 ORDER BY puzzle`, args{player},
		func(r *game.Result) []any { return []any{&r.Puzzle, &r.Par, &r.Score, &r.Solved} })
}

// Results returns a player's results in the order of their puzzles.
func (s *Store) Results(ctx context.Context, player game.UserID) (results []game.Result, err error) {
	err = s.read(ctx, "load results", func(db *session) error {
		results, err = loadResults(db, player)
		return err
	})
	return results, err
}

// saveResult adds a result to the totals, and recomputes the player's summary
// from their whole history: yesterday's game may end after today's.
func saveResult(db *session, player game.UserID, r game.Result) error {
	if err := lockPlayer(db, player); err != nil {
		return err
	}
	err := db.exec(`INSERT INTO results (user_id, puzzle, par, score, solved) VALUES ($1, $2, $3, $4, $5)`,
		player, r.Puzzle, r.Par, r.Score, r.Solved)
	if err == nil && r.Solved {
		err = addToTotals(db, player, r)
	}
	if err != nil {
		return err
	}
	results, err := loadResults(db, player)
	if err != nil {
		return err
	}
	sum := game.Summarize(results)
	return db.exec(`
		UPDATE players SET played = $2, solved = $3, crowns = $4, points = $5,
			streak = $6, best_streak = $7, freezes = $8, through = $9
		WHERE user_id = $1`,
		player, sum.Played, sum.Solved, sum.Crowns, sum.Points, sum.Streak, sum.BestStreak, sum.Freezes, sum.Through)
}

func addToTotals(db *session, player game.UserID, r game.Result) error {
	for _, view := range []game.View{game.ViewToday, game.ViewWeek, game.ViewMonth, game.ViewAll} {
		err := db.exec(`
			INSERT INTO totals (period, since, user_id, points, crowns) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (period, since, user_id) DO UPDATE
			SET points = totals.points + excluded.points, crowns = totals.crowns + excluded.crowns`,
			view, view.Since(r.Puzzle), player, r.Points(), r.Crown())
		if err != nil {
			return err
		}
	}
	return nil
}

// ClaimShare reserves the one share of a daily in a channel for an interaction.
// It fails with game.ErrAlreadyShared if another has it.
func (s *Store) ClaimShare(ctx context.Context, g game.Game, channel game.ChannelID, interaction game.ID) error {
	return s.write(ctx, "claim share", func(db *session) error {
		claimed, err := db.change(`
			INSERT INTO shares (user_id, puzzle, channel_id, interaction_id) VALUES ($1, $2, $3, $4)
			ON CONFLICT (user_id, puzzle, channel_id) DO UPDATE SET interaction_id = $4 WHERE shares.interaction_id = $4`,
			g.Owner, g.Puzzle, channel, interaction)
		if err == nil && claimed == 0 {
			return game.ErrAlreadyShared
		}
		return err
	})
}

// ReleaseShare gives back a claim whose message never appeared.
func (s *Store) ReleaseShare(ctx context.Context, player game.UserID, interaction game.ID) error {
	return s.write(ctx, "release share", func(db *session) error {
		return db.exec(`DELETE FROM shares WHERE user_id = $1 AND interaction_id = $2`, player, interaction)
	})
}

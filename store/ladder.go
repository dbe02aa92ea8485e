package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

func loadRating(db *sqldb.Session, player game.UserID) (r game.Rating, open game.ID, err error) {
	_, err = db.Get(`SELECT rating, deviation, volatility, boards, wins, rated_at, open_game_id FROM ratings WHERE user_id = $1`, sqldb.Args{player},
		(*millionths)(&r.Value), (*millionths)(&r.Deviation), (*millionths)(&r.Volatility), &r.Boards, &r.Wins, (*instant)(&r.RatedAt), &open)
	return r, open, err
}

// Rating returns a player's rating, and their board that awaits its verdict, if any.
func (s *Store) Rating(ctx context.Context, player game.UserID) (r game.Rating, open game.ID, err error) {
	err = s.read(ctx, "load rating", func(db *sqldb.Session) error {
		r, open, err = loadRating(db, player)
		return err
	})
	return r, open, err
}

// OpenRated saves a rated board and returns it, unless its owner has one that awaits its verdict: then it returns that.
func (s *Store) OpenRated(ctx context.Context, g game.Game) (stored game.Game, err error) {
	err = s.write(ctx, "open rated board", func(db *sqldb.Session) error {
		if err := lockPlayer(db, g.Owner); err != nil {
			return err
		}
		_, open, err := loadRating(db, g.Owner)
		if err == nil && open == 0 {
			open, err = g.ID, insertGame(db, g)
		}
		if err == nil {
			stored, err = loadGame(db, selectGames+`WHERE id = $1`, open)
		}
		if err != nil || !stored.CanBeRated() { // A redelivery may come after the verdict.
			return err
		}
		return db.Exec(`INSERT INTO ratings (user_id, open_game_id) VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET open_game_id = $2`, g.Owner, open)
	})
	return stored, err
}

// rateBoard stores the verdict that a step has brought to a rated board. A loss comes before the game's end.
func rateBoard(db *sqldb.Session, before, g game.Game) error {
	if !g.Kind().Rated || before.Verdict() != game.Undecided || g.Verdict() == game.Undecided {
		return nil
	}
	if err := lockAround(db, g, takeIfFree); err != nil {
		return err
	}
	return saveVerdict(db, g)
}

func saveVerdict(db *sqldb.Session, g game.Game) error {
	old, _, err := loadRating(db, g.Owner)
	if err != nil {
		return err
	}
	f, won := g.Features(), g.Verdict() == game.Won
	r := old.After(f.Rating(), won, g.ActedAt)
	err = db.Exec(`
		INSERT INTO rated_boards (user_id, game_id, variant, par, laps, clues, board_rating, rating_before, rating_after, won, rated_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		g.Owner, g.ID, f.Variant, f.Par, f.Laps, f.Clues, f.Rating(), old.Points(), r.Points(), won, g.ActedAt)
	if err != nil {
		return err
	}
	err = db.Exec(`
		UPDATE ratings SET rating = $2, deviation = $3, volatility = $4, boards = $5, wins = $6, rated_at = $7, open_game_id = 0 WHERE user_id = $1`,
		g.Owner, millionths(r.Value), millionths(r.Deviation), millionths(r.Volatility), r.Boards, r.Wins, r.RatedAt)
	if err != nil {
		return err
	}
	return db.Exec(`UPDATE games SET ranked = $2 WHERE id = $1`, g.ID, g.IsKept())
}

// RatingChange returns what a rated board did to its player's rating. Before its verdict, that is nothing.
func (s *Store) RatingChange(ctx context.Context, g game.Game) (change game.RatingChange, err error) {
	err = s.read(ctx, "load rating change", func(db *sqldb.Session) error {
		found, err := db.Get(`SELECT rating_before, rating_after FROM rated_boards WHERE user_id = $1 AND game_id = $2`,
			sqldb.Args{g.Owner, g.ID}, &change.Before, &change.After)
		if err != nil || found {
			return err
		}
		r, _, err := loadRating(db, g.Owner)
		change = game.RatingChange{Before: r.Points(), After: r.Points()}
		return err
	})
	return change, err
}

package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

func loadRating(db sqldb.Reader, player game.UserID) (game.Rating, game.ID, error) {
	type row struct {
		game.Rating
		OpenGameID game.ID
	}
	r, err := sqldb.One[row](db, `SELECT rating AS value, deviation, volatility, boards, wins, rated_at, open_game_id FROM ratings WHERE user_id = $1`, player)
	return r.Rating, r.OpenGameID, err
}

// Rating returns a player's rating, and their board that awaits its verdict, if any.
func (s *Store) Rating(ctx context.Context, player game.UserID) (r game.Rating, open game.ID, err error) {
	return loadRating(s.read(ctx, "load rating"), player)
}

// OpenRated saves a rated board and returns it, unless its owner has one that awaits its verdict: then it returns that.
func (s *Store) OpenRated(ctx context.Context, g game.Game) (game.Game, error) {
	return save(ctx, s, "open rated board", func(db *sqldb.Session) (game.Game, error) {
		if err := lockPlayer(db, g.Owner); err != nil {
			return g, err
		}
		_, open, err := loadRating(db, g.Owner)
		if err == nil && open == 0 {
			open, err = g.ID, insertGame(db, g)
		}
		if err != nil {
			return g, err
		}
		stored, err := loadGame(db, selectGames+`WHERE id = $1`, open)
		if err != nil || !stored.CanBeRated() { // A redelivery may come after the verdict.
			return stored, err
		}
		return stored, db.Exec(`INSERT INTO ratings (user_id, open_game_id) VALUES ($1, $2) ON CONFLICT (user_id) DO UPDATE SET open_game_id = $2`, g.Owner, open)
	})
}

// rateBoard stores the verdict of a rated board.
func rateBoard(db *sqldb.Session, g game.Game) error {
	if err := lockAround(db, g, takeIfFree); err != nil {
		return err
	}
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
		g.Owner, r.Value, r.Deviation, r.Volatility, r.Boards, r.Wins, r.RatedAt)
	if err != nil {
		return err
	}
	return db.Exec(`UPDATE games SET ranked = $2 WHERE id = $1`, g.ID, g.IsKept())
}

// RatingChange returns what a rated board did to its player's rating. Before its verdict, that is nothing.
func (s *Store) RatingChange(ctx context.Context, g game.Game) (game.RatingChange, error) {
	db := s.read(ctx, "load rating change")
	var change game.RatingChange
	found, err := sqldb.Get(db, &change, `SELECT rating_before AS before, rating_after AS after FROM rated_boards WHERE user_id = $1 AND game_id = $2`, g.Owner, g.ID)
	if err != nil || found {
		return change, err
	}
	r, _, err := loadRating(db, g.Owner)
	return game.RatingChange{Before: r.Points(), After: r.Points()}, err
}

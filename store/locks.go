package store

import (
	"context"
	"errors"

	"clocksbot/internal/game"
)

// Transactions wait for locks in one order: a player, then races by id, then games.
// Players and races are locked by name, so a player needs no row. SQLite has one
// transaction at a time, and takes none.

var errOutOfOrder = errors.New("a lock that comes before the game's is taken")

const (
	playerKey = `hashtextextended(current_schema() || ' player', $1)`
	raceKey   = `hashtextextended(current_schema() || ' race', $1)`
)

func waitFor(db *session, key string, id int64) error {
	if !db.concurrent || id == 0 {
		return nil
	}
	return db.exec(`SELECT pg_advisory_xact_lock(`+key+`)`, id)
}

// takeIfFree never waits, and so may come out of order. It fails with errOutOfOrder.
func takeIfFree(db *session, key string, id int64) error {
	if !db.concurrent || id == 0 {
		return nil
	}
	var taken bool
	if _, err := db.get(`SELECT pg_try_advisory_xact_lock(`+key+`)`, args{id}, &taken); err != nil || taken {
		return err
	}
	return errOutOfOrder
}

// lockPlayer locks a player, and creates their row if need be.
func lockPlayer(db *session, id game.UserID) error {
	if err := waitFor(db, playerKey, int64(id)); err != nil {
		return err
	}
	var stored game.UserID
	if found, err := db.get(`SELECT user_id FROM players WHERE user_id = $1`, args{id}, &stored); err != nil || found {
		return err
	}
	return db.exec(`INSERT INTO players (user_id) VALUES ($1)`, id)
}

// lockAround locks a game's player and race, by one of the two ways above.
func lockAround(db *session, g game.Game, lock func(*session, string, int64) error) error {
	if err := lock(db, playerKey, int64(g.Owner)); err != nil {
		return err
	}
	return lock(db, raceKey, int64(g.Race))
}

// writeGame runs work on a locked game. Most steps need no other lock. If work needs the
// player's or the race's and cannot take it at once, it is run again with those taken first.
func (s *Store) writeGame(ctx context.Context, what string, id game.ID, work func(*session, game.Game) error) error {
	var g game.Game // At first it names nothing to lock.
	for {
		err := s.write(ctx, what, func(db *session) (err error) {
			if err = lockAround(db, g, waitFor); err != nil {
				return err
			}
			if g, err = loadGame(db, gameByID, id); err != nil {
				return err
			}
			return work(db, g)
		})
		if !errors.Is(err, errOutOfOrder) {
			return err
		}
	}
}

// lockAllOf locks a player, and every race whose card may name them.
func lockAllOf(db *session, id game.UserID) error {
	if err := waitFor(db, playerKey, int64(id)); err != nil || !db.concurrent {
		return err
	}
	races, err := list(db, racesShowing+` ORDER BY id`, args{id}, column[int64])
	for _, race := range races {
		if err == nil {
			err = waitFor(db, raceKey, race)
		}
	}
	return err
}

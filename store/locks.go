package store

import (
	"errors"

	"clocksbot/internal/game"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// Transactions wait for locks in one order: a player, races by id, games, a server, and then tallies.
// Players and races are locked by name, so a player needs no row. SQLite has one
// transaction at a time, and takes none.

var errOutOfOrder = errors.New("a lock that comes before the game's is taken")

const (
	playerKey = `hashtextextended(current_schema() || ' player', $1)`
	raceKey   = `hashtextextended(current_schema() || ' race', $1)`
)

func waitFor(db *sqldb.Session, key string, id int64) error {
	if !db.Postgres || id == 0 {
		return nil
	}
	return db.Exec(`SELECT pg_advisory_xact_lock(`+key+`)`, id)
}

// takeIfFree takes a lock without waiting, so it cannot deadlock even out of
// order. It fails with errOutOfOrder if the lock is taken.
func takeIfFree(db *sqldb.Session, key string, id int64) error {
	if !db.Postgres || id == 0 {
		return nil
	}
	if taken, err := sqldb.One[bool](db, `SELECT pg_try_advisory_xact_lock(`+key+`)`, id); err != nil || taken {
		return err
	}
	return errOutOfOrder
}

// lockPlayer locks a player, and creates their row if need be.
func lockPlayer(db *sqldb.Session, id game.UserID) error {
	if err := waitFor(db, playerKey, int64(id)); err != nil {
		return err
	}
	if found, err := sqldb.One[bool](db, `SELECT 1 FROM players WHERE user_id = $1`, id); err != nil || found {
		return err
	}
	return db.Exec(`INSERT INTO players (user_id) VALUES ($1)`, id)
}

// lockAround locks a game's player and race, by one of the two ways above.
func lockAround(db *sqldb.Session, g game.Game, lock func(*sqldb.Session, string, int64) error) error {
	if err := lock(db, playerKey, int64(g.Owner)); err != nil {
		return err
	}
	return lock(db, raceKey, int64(g.Race))
}

// lockAllOf locks a player, and every race whose card may name them.
func lockAllOf(db *sqldb.Session, id game.UserID) error {
	if err := waitFor(db, playerKey, int64(id)); err != nil || !db.Postgres {
		return err
	}
	races, err := sqldb.List[int64](db, schema.RacesShowing+` ORDER BY id`, id)
	for _, race := range races {
		if err == nil {
			err = waitFor(db, raceKey, race)
		}
	}
	return err
}

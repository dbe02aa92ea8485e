package store

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/store/internal/sqldb"
)

// mayHaveClosed is the SQL condition for the races that may have closed by the
// time $1. They are then loaded, and the rules decide.
const mayHaveClosed = `settled = 0 AND join_ends_at <= $1
	AND NOT EXISTS (SELECT 1 FROM games WHERE race_id = races.id AND race_id <> 0 AND ended = 0)`

// settleIfClosed stores the places of a locked race whose last game has ended.
func settleIfClosed(db *sqldb.Session, id game.ID, now time.Time) error {
	if found, err := sqldb.Get(db, &id, `SELECT id FROM races WHERE id = $2 AND `+mayHaveClosed, now, id); err != nil || !found {
		return err
	}
	r, err := loadRace(db, id)
	if err != nil {
		return err
	}
	return settle(db, r, now)
}

func settle(db *sqldb.Session, r game.Race, now time.Time) error {
	first, err := db.Change(`UPDATE races SET settled = 1 WHERE id = $1 AND settled = 0`, r.ID)
	for _, place := range r.Places(now) {
		if err == nil && first > 0 {
			err = db.Exec(`INSERT INTO race_places (user_id, race_id, match_id, round, place, alone) VALUES ($1, $2, $3, $4, $5, $6)`,
				place.ID, r.ID, r.Round.Match, r.Round.Number, place.Rank, max(r.Joined, len(r.Racers)) == 1)
		}
	}
	return err
}

// SettleRaces stores the places of races that the clock has closed. It follows [Store.EndOverdueGames].
// A race in which somebody is still playing is not looked at again until it changes.
func (s *Store) SettleRaces(ctx context.Context, now time.Time) error {
	pastJoining, err := sqldb.List[game.ID](s.read(ctx, "list closed races"), `
		SELECT id FROM races WHERE settled = 0 AND awaits_racers = 0 AND join_ends_at <= $1 ORDER BY join_ends_at DESC LIMIT $2`, now, overdueBatch)
	for _, id := range pastJoining {
		err = errors.Join(err, s.write(ctx, "settle race", func(db *sqldb.Session) error {
			if err := waitFor(db, raceKey, int64(id)); err != nil {
				return err
			}
			if err := settleIfClosed(db, id, now); err != nil {
				return err
			}
			return db.Exec(`UPDATE races SET awaits_racers = 1 WHERE id = $1 AND settled = 0`, id)
		}))
	}
	return err
}

// CreateRound saves the round that follows a closed race, whose places it settles if need be.
// It returns the round as stored, which is an earlier press's if there was one.
func (s *Store) CreateRound(ctx context.Context, after game.ID, next game.Race, card live.Address) (game.Race, error) {
	return save(ctx, s, "create round", func(db *sqldb.Session) (game.Race, error) {
		if err := waitFor(db, raceKey, int64(after)); err != nil {
			return game.Race{}, err
		}
		closed, err := loadRace(db, after)
		if err != nil {
			return game.Race{}, err
		}
		if err := settle(db, closed, next.StartedAt); err != nil {
			return game.Race{}, err
		}
		return createRace(db, next, card)
	})
}

func earlierPlaces(db sqldb.Reader, r game.Race) ([]game.Place, error) {
	return sqldb.List[game.Place](db, `
		SELECT p.user_id AS id, COALESCE(m.name, '') AS name, p.place AS rank
		FROM race_places p LEFT JOIN members m ON m.guild_id = $3 AND m.user_id = p.user_id
		WHERE p.match_id = $1 AND p.match_id <> 0 AND p.round < $2`, r.Round.Match, r.Round.Number, r.Guild)
}

// RacesWon returns how often a player has come first against an opponent.
func (s *Store) RacesWon(ctx context.Context, player game.UserID) (int, error) {
	return sqldb.One[int](s.read(ctx, "count races won"), `SELECT COUNT(*) FROM race_places WHERE user_id = $1 AND place = 1 AND alone = 0`, player)
}

package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/solver"
	"clocksbot/store/internal/sqldb"
)

func loadRace(db *sqldb.Session, id game.ID) (game.Race, error) {
	var r game.Race
	found, err := db.Get(`
		SELECT id, owner_id, guild_id, channel_id, locale, started_at, board, difficulty, join_ends_at, revision, variant, keypad,
			match_id, round, rounds, opener_id, joined,
			COALESCE((SELECT name FROM members m WHERE m.guild_id = races.guild_id AND m.user_id = races.owner_id), '')
		FROM races WHERE id = $1`, sqldb.Args{id},
		append(originFields(&r.Origin), &r.Board, &r.Difficulty, (*instant)(&r.JoinUntil), &r.Revision,
			&r.Variant, (*keypadText)(&r.Keypad), &r.Round.Match, &r.Round.Number, &r.Round.Count, &r.Opener, &r.Joined, &r.StarterName)...)
	if err != nil {
		return game.Race{}, err
	}
	if !found {
		return game.Race{}, game.ErrRaceGone
	}
	r.Racers, err = sqldb.List(db, `
		SELECT `+gameSelection+`,
			COALESCE((SELECT name FROM members m WHERE m.guild_id = $2 AND m.user_id = games.owner_id), ''),
			COALESCE((SELECT place FROM race_places p WHERE p.user_id = games.owner_id AND p.race_id = $1), 0)
		FROM games WHERE race_id = $1 AND race_id <> 0 ORDER BY started_at, id`, sqldb.Args{id, r.Guild},
		func(racer *game.Racer) []any { return append(gameFields(&racer.Game), &racer.Name, &racer.Place) })
	for i := range r.Racers {
		r.Racers[i].Game = r.Racers[i].Game.Replayed()
	}
	if err == nil && r.Round.Number > 1 {
		r.Earlier, err = earlierPlaces(db, r)
	}
	return r, err
}

// Race returns a race, or fails with game.ErrRaceGone.
func (s *Store) Race(ctx context.Context, id game.ID) (r game.Race, err error) {
	err = s.read(ctx, "load race", func(db *sqldb.Session) error {
		r, err = loadRace(db, id)
		return err
	})
	return r, err
}

// CreateRace saves a new race with the way to its card, and returns it as
// stored, which for a redelivered interaction is the race of the first delivery.
func (s *Store) CreateRace(ctx context.Context, r game.Race, card live.Address) (stored game.Race, err error) {
	err = s.write(ctx, "create race", func(db *sqldb.Session) error {
		stored, err = createRace(db, r, card)
		return err
	})
	return stored, err
}

func createRace(db *sqldb.Session, r game.Race, card live.Address) (game.Race, error) {
	created, err := db.Change(`
		INSERT INTO races (id, owner_id, guild_id, channel_id, locale, started_at, board, difficulty, join_ends_at, revision,
			variant, keypad, match_id, round, rounds, opener_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10, $11, $12, $13, $14, $15) ON CONFLICT DO NOTHING`,
		r.ID, r.Owner, r.Guild, r.Channel, r.Locale, r.StartedAt, r.Board, r.Difficulty, r.JoinUntil,
		r.Variant, keypadText(r.Keypad), r.Round.Match, r.Round.Number, r.Round.Count, r.Opener)
	if created > 0 {
		stamp := live.OfRace(r, r.StartedAt)
		_, err = updateMessage(db, stamp.Subject, func(m live.Message) live.Message { return m.Shown(stamp, card) })
	}
	if err != nil {
		return game.Race{}, err
	}
	return loadRace(db, r.ID)
}

// UpdateRace saves the racers that rule appends, and the deadlines that it
// moves. It returns the race as stored, even when rule refuses.
func (s *Store) UpdateRace(ctx context.Context, id game.ID, rule func(game.Race) (game.Race, error)) (stored game.Race, err error) {
	err = s.write(ctx, "save race", func(db *sqldb.Session) error {
		if err := waitFor(db, raceKey, int64(id)); err != nil {
			return err
		}
		if stored, err = loadRace(db, id); err != nil {
			return err
		}
		joinUntil := stored.JoinUntil
		next, err := rule(stored)
		if err != nil || next.Revision == stored.Revision {
			return err
		}
		if err := saveRacers(db, stored.Racers, next.Racers); err != nil {
			return err
		}
		if err := db.Exec(`UPDATE races SET join_ends_at = $2, joined = $3 WHERE id = $1`, id, next.JoinUntil, next.Joined); err != nil {
			return err
		}
		if next.Owner != stored.Owner {
			if err := db.Exec(`UPDATE races SET owner_id = $2 WHERE id = $1`, id, next.Owner); err != nil {
				return err
			}
		}
		if err := raiseRevision(db, id, next.Revision-stored.Revision); err != nil {
			return err
		}
		if stored, err = loadRace(db, id); err != nil || next.JoinUntil.Equal(joinUntil) {
			return err
		}
		return settleIfClosed(db, id, next.JoinUntil)
	})
	return stored, err
}

func saveRacers(db *sqldb.Session, before, after []game.Racer) (err error) {
	for i, racer := range after {
		switch {
		case i >= len(before):
			err = insertGame(db, racer.Game)
		case !racer.Game.Deadline.Equal(before[i].Game.Deadline):
			err = saveDeadline(db, racer.Game)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// raiseRevision notes that a locked race has changed, so that the timed work looks at it and at its card again.
func raiseRevision(db *sqldb.Session, id game.ID, by int) error {
	if err := db.Exec(`UPDATE races SET revision = revision + $2, awaits_racers = 0 WHERE id = $1`, id, by); err != nil {
		return err
	}
	return markBehind(db, live.Subject{Topic: live.Race, ID: id})
}

// reviseRace updates a race when one of its games has ended. The race closes if that was the last.
func reviseRace(db *sqldb.Session, ending game.Ending) error {
	if ending.Game.Race == 0 {
		return nil
	}
	if err := raiseRevision(db, ending.Game.Race, 1); err != nil {
		return err
	}
	return settleIfClosed(db, ending.Game.Race, ending.Game.ActedAt)
}

// RacesSpoiledBy returns the races, in any server, that may still be open and that solving the deal could give away.
func (s *Store) RacesSpoiledBy(ctx context.Context, deal game.Deal) ([]game.Race, error) {
	return s.unsettledRaces(ctx, deal.Board, !deal.Keypad.IsClassic(), func(raced game.Deal) bool { return raced.IsSpoiledBy(deal) })
}

// unsettledRaces loads the wanted ones among the races on a board and, if asked, among those on any dealt keypad.
func (s *Store) unsettledRaces(ctx context.Context, board solver.Board, orDealt bool, wanted func(game.Deal) bool) (races []game.Race, err error) {
	err = s.read(ctx, "find open races", func(db *sqldb.Session) error {
		candidates, err := sqldb.List(db, `SELECT id, board, keypad FROM races WHERE settled = 0 AND (board = $1 OR $2 = 1 AND keypad <> '')`,
			sqldb.Args{board, orDealt}, func(r *game.Race) []any { return []any{&r.ID, &r.Board, (*keypadText)(&r.Keypad)} })
		for _, r := range candidates {
			if err == nil && wanted(r.Deal()) {
				r, err = loadRace(db, r.ID)
				races = append(races, r)
			}
		}
		return err
	})
	return races, err
}

package store

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/store/internal/sqldb"
)

func loadRace(db sqldb.Reader, id game.ID) (game.Race, error) {
	var r game.Race
	found, err := sqldb.Get(db, &r, `
		SELECT `+originSelection+`, board, difficulty, join_ends_at AS join_until, revision, variant, keypad,
			match_id AS "round.match", round AS "round.number", rounds AS "round.count", opener_id AS opener, joined,
			COALESCE((SELECT name FROM members m WHERE m.guild_id = races.guild_id AND m.user_id = races.owner_id), '') AS starter_name
		FROM races WHERE id = $1`, id)
	if err != nil {
		return game.Race{}, err
	}
	if !found {
		return game.Race{}, game.ErrRaceGone
	}
	type racer struct {
		game.Game
		Name  string
		Place int
	}
	err = sqldb.Each(db, `
		SELECT `+gameSelection+`,
			COALESCE((SELECT name FROM members m WHERE m.guild_id = $2 AND m.user_id = games.owner_id), '') AS name,
			COALESCE((SELECT place FROM race_places p WHERE p.user_id = games.owner_id AND p.race_id = $1), 0) AS place
		FROM games WHERE race_id = $1 AND race_id <> 0 ORDER BY started_at, id`, sqldb.Args{id, r.Guild},
		func(row racer) {
			r.Racers = append(r.Racers, game.Racer{Name: row.Name, Game: row.Replayed(), Place: row.Place})
		})
	if err == nil && r.Round.Number > 1 {
		r.Earlier, err = earlierPlaces(db, r)
	}
	return r, err
}

// Race returns a race, or fails with game.ErrRaceGone.
func (s *Store) Race(ctx context.Context, id game.ID) (game.Race, error) {
	return loadRace(s.read(ctx, "load race"), id)
}

// CreateRace saves a new race with the way to its card, and returns it as
// stored, which for a redelivered interaction is the race of the first delivery.
func (s *Store) CreateRace(ctx context.Context, r game.Race, card live.Address) (game.Race, error) {
	return save(ctx, s, "create race", func(db *sqldb.Session) (game.Race, error) { return createRace(db, r, card) })
}

func createRace(db *sqldb.Session, r game.Race, card live.Address) (game.Race, error) {
	created, err := db.Change(`
		INSERT INTO races (id, owner_id, guild_id, channel_id, locale, started_at, board, difficulty, join_ends_at, revision,
			variant, keypad, match_id, round, rounds, opener_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10, $11, $12, $13, $14, $15) ON CONFLICT DO NOTHING`,
		r.ID, r.Owner, r.Guild, r.Channel, r.Locale, r.StartedAt, r.Board, r.Difficulty, r.JoinUntil,
		r.Variant, r.Keypad, r.Round.Match, r.Round.Number, r.Round.Count, r.Opener)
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
		if err := db.Exec(`UPDATE races SET join_ends_at = $2, joined = $3, owner_id = $4 WHERE id = $1`, id, next.JoinUntil, next.Joined, next.Owner); err != nil {
			return err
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
func (s *Store) RacesSpoiledBy(ctx context.Context, deal game.Deal) (spoiled []game.Race, err error) {
	db := s.read(ctx, "find open races")
	candidates, err := sqldb.List[game.Race](db, `
		SELECT id, board, keypad FROM races WHERE settled = 0 AND (board = $1 OR $2 = 1 AND keypad <> '')`, deal.Board, !deal.Keypad.IsClassic())
	for _, r := range candidates {
		if err == nil && r.Deal().IsSpoiledBy(deal) {
			r, err = loadRace(db, r.ID)
			spoiled = append(spoiled, r)
		}
	}
	return spoiled, err
}

package store

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
	"clocksbot/store/internal/sqldb"
)

func loadRace(db sqldb.Reader, id game.ID) (game.Race, error) {
	var r game.Race
	found, err := sqldb.Get(db, &r, `
		SELECT `+originSelection+`, board, difficulty, join_ends_at AS join_until, revision, variant, keypad,
			match_id AS "round.match", round AS "round.number", rounds AS "round.count", opener_id AS opener, joined, challenge AS is_challenge,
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
			variant, keypad, match_id, round, rounds, opener_id, joined, challenge)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10, $11, $12, $13, $14, $15, $16, $17) ON CONFLICT DO NOTHING`,
		r.ID, r.Owner, r.Guild, r.Channel, r.Locale, r.StartedAt, r.Board, r.Difficulty, r.JoinUntil,
		r.Variant, r.Keypad, r.Round.Match, r.Round.Number, r.Round.Count, r.Opener, r.Joined, r.IsChallenge)
	if created > 0 {
		if err := saveRacers(db, nil, r.Racers); err != nil {
			return game.Race{}, err
		}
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

// RacesSpoiledBy returns the races that may still be open and that solving the deal could give away.
// It looks at races in every server, and at challenges only in one.
func (s *Store) RacesSpoiledBy(ctx context.Context, guild game.GuildID, deal game.Deal) (spoiled []game.Race, err error) {
	db := s.read(ctx, "find open races")
	candidates, err := sqldb.List[game.Race](db, `
		SELECT id, board, keypad FROM races WHERE settled = 0 AND (board = $1 OR $2 = 1 AND keypad <> '') AND (challenge = 0 OR guild_id = $3)`,
		deal.Board, !deal.Keypad.IsClassic(), guild)
	for _, r := range candidates {
		if err == nil && r.Deal().IsSpoiledBy(deal) {
			r, err = loadRace(db, r.ID)
			spoiled = append(spoiled, r)
		}
	}
	return spoiled, err
}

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
	if r.IsChallenge { // It is never a race won, because its author chose which result to post.
		return err
	}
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

// CreateRound saves the round or the rematch that follows a closed race, whose places it settles if need be.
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

// A PlayedRace says when a player last did anything in a race.
type PlayedRace struct {
	ID     game.ID
	LastAt time.Time
}

// RacesPlayed returns the last few races in a channel that the player has begun or played, the
// latest first. It leaves out those that are known to be over, unless they are part of a match.
func (s *Store) RacesPlayed(ctx context.Context, player game.UserID, channel game.ChannelID) ([]PlayedRace, error) {
	return sqldb.List[PlayedRace](s.read(ctx, "list a player's races"), `
		SELECT races.id, last_at FROM (
			SELECT id, started_at AS last_at FROM races WHERE owner_id = $1
			UNION ALL
			SELECT race_id, acted_at FROM games WHERE owner_id = $1 AND race_id <> 0
		) AS acts CROSS JOIN races
		WHERE races.id = acts.id AND channel_id = $2 AND (settled = 0 OR match_id <> 0)
		ORDER BY last_at DESC LIMIT 10`, player, channel)
}

// RacesWon returns how often a player has come first against an opponent.
func (s *Store) RacesWon(ctx context.Context, player game.UserID) (int, error) {
	return sqldb.One[int](s.read(ctx, "count races won"), `SELECT COUNT(*) FROM race_places WHERE user_id = $1 AND place = 1 AND alone = 0`, player)
}

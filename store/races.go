package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
)

func loadRace(db *session, id game.ID) (game.Race, error) {
	var r game.Race
	found, err := db.get(`
		SELECT id, owner_id, guild_id, channel_id, locale, started_at, board, difficulty, join_ends_at, revision,
			COALESCE((SELECT name FROM members m WHERE m.guild_id = races.guild_id AND m.user_id = races.owner_id), '')
		FROM races WHERE id = $1 /* FOR UPDATE */`, args{id},
		append(originFields(&r.Origin), &r.Board, &r.Difficulty, (*instant)(&r.JoinUntil), &r.Revision, &r.StarterName)...)
	if err != nil {
		return game.Race{}, err
	}
	if !found {
		return game.Race{}, game.ErrRaceGone
	}
	r.Racers, err = list(db, `
		SELECT `+gameColumns+`,
			COALESCE((SELECT name FROM members m WHERE m.guild_id = $2 AND m.user_id = games.owner_id), '')
		FROM games WHERE race_id = $1 AND race_id <> 0 ORDER BY started_at, id`, args{id, r.Guild},
		func(racer *game.Racer) []any { return append(gameFields(&racer.Game), &racer.Name) })
	return r, err
}

// Race returns a race, or fails with game.ErrRaceGone.
func (s *Store) Race(ctx context.Context, id game.ID) (r game.Race, err error) {
	err = s.read(ctx, "load race", func(db *session) error {
		r, err = loadRace(db, id)
		return err
	})
	return r, err
}

// CreateRace saves a new race with the way to its card, and returns it as
// stored, which for a redelivered interaction is the race of the first delivery.
func (s *Store) CreateRace(ctx context.Context, r game.Race, card Card) (stored game.Race, err error) {
	err = s.write(ctx, "create race", func(db *session) error {
		err := db.exec(`
			INSERT INTO races (id, owner_id, guild_id, channel_id, locale, started_at, board, difficulty, join_ends_at,
				revision, card_token, card_message, drawn_revision, drawn_at, next_draw_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, $10, $11, 0, $6, $6) ON CONFLICT DO NOTHING`,
			r.ID, r.Owner, r.Guild, r.Channel, r.Locale, r.StartedAt, r.Board, r.Difficulty, r.JoinUntil, card.Token, card.MessageID)
		if err != nil {
			return err
		}
		stored, err = loadRace(db, r.ID)
		return err
	})
	return stored, err
}

// UpdateRace saves the racers that rule appends and the time at which joining
// ends. It returns the race as stored, even when rule refuses.
func (s *Store) UpdateRace(ctx context.Context, id game.ID, rule func(game.Race) (game.Race, error)) (stored game.Race, err error) {
	err = s.write(ctx, "save race", func(db *session) error {
		if stored, err = loadRace(db, id); err != nil {
			return err
		}
		next, err := rule(stored)
		if err != nil || next.Revision == stored.Revision {
			return err
		}
		for _, racer := range next.Racers[len(stored.Racers):] {
			if err := insertGame(db, racer.Game); err != nil {
				return err
			}
		}
		if !next.JoinUntil.Equal(stored.JoinUntil) {
			if err := db.exec(`UPDATE games SET deadline_at = $2 WHERE race_id = $1 AND race_id <> 0`, id, next.ClosesAt()); err != nil {
				return err
			}
		}
		if err := db.exec(`UPDATE races SET join_ends_at = $2, revision = $3 WHERE id = $1`, id, next.JoinUntil, next.Revision); err != nil {
			return err
		}
		stored, err = loadRace(db, id)
		return err
	})
	return stored, err
}

func reviseRace(db *session, id game.ID) error {
	return db.exec(`UPDATE races SET revision = revision + 1 WHERE id = $1`, id)
}

// A Card is the way to edit a race's public message.
type Card struct {
	Token     string // an interaction token: a secret
	MessageID string
}

// CardShown notes that an interaction has drawn r's card as of drawnAt, and
// keeps its token as the newest. That picture may have overwritten a later one,
// so if the race has moved on, the card is in doubt (a drawn revision of -1).
// Only an edit ends the doubt: pictures are not reported in the order they land.
func (s *Store) CardShown(ctx context.Context, r game.Race, card Card, drawnAt time.Time) error {
	return s.write(ctx, "save card", func(db *session) error {
		return db.exec(`
			UPDATE races SET card_token = $2, card_message = $3, drawn_at = $5,
				drawn_revision = CASE WHEN revision = $4 AND drawn_revision <> -1 THEN revision ELSE -1 END
			WHERE id = $1`, r.ID, card.Token, card.MessageID, r.Revision, drawnAt)
	})
}

// cardDue is the SQL for a card that is out of date, by a change or by a
// deadline, at the time $1. $2 is that time less the closing minute.
const cardDue = `card_token <> '' AND next_draw_at <= $1 AND (
	drawn_revision <> revision OR (join_ends_at <= $1 AND drawn_at < join_ends_at) OR join_ends_at <= $2)`

// DueCards lists the races whose card should be redrawn.
func (s *Store) DueCards(ctx context.Context, now time.Time) (ids []game.ID, err error) {
	err = s.read(ctx, "list due cards", func(db *session) error {
		ids, err = list(db, `SELECT id FROM races WHERE `+cardDue, args{now, now.Add(-game.ClosingTime)}, column[game.ID])
		return err
	})
	return ids, err
}

// ClaimCard reserves the redrawing of a due card until the given time. The Card
// is zero if it is not due any more.
func (s *Store) ClaimCard(ctx context.Context, id game.ID, now, until time.Time) (r game.Race, card Card, err error) {
	err = s.write(ctx, "claim card", func(db *session) error {
		card = Card{}
		due, err := db.get(`SELECT card_token, card_message FROM races WHERE id = $3 AND `+cardDue+` /* FOR UPDATE */`,
			args{now, now.Add(-game.ClosingTime), id}, &card.Token, &card.MessageID)
		if err != nil || !due {
			return err
		}
		if r, err = loadRace(db, id); err != nil {
			return err
		}
		return db.exec(`UPDATE races SET next_draw_at = $2 WHERE id = $1`, id, until)
	})
	return r, card, err
}

// CardDrawn ends a claim: the card shows r as of drawnAt, and rests until next.
// After the closing edit the token is forgotten, unless an interaction has drawn
// the card meanwhile and so may have overwritten it.
func (s *Store) CardDrawn(ctx context.Context, r game.Race, card Card, drawnAt, next time.Time) error {
	kept := card.Token
	if r.Phase(drawnAt) == game.Closed {
		kept = ""
	}
	return s.write(ctx, "save card", func(db *session) error {
		return db.exec(`
			UPDATE races SET next_draw_at = $2, drawn_at = $3,
				drawn_revision = CASE WHEN card_token = $5 AND revision = $4 THEN revision ELSE -1 END,
				card_token = CASE WHEN card_token = $5 THEN $6 ELSE card_token END
			WHERE id = $1`, r.ID, next, drawnAt, r.Revision, card.Token, kept)
	})
}

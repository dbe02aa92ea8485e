package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

func loadReminder(db sqldb.Reader, id game.UserID, now time.Time) (news.Reminder, error) {
	r, err := sqldb.One[news.Reminder](db, `
		SELECT channel_id AS channel, time_of_day AS time, due_at AS next_at, last, tried_at, restored, locale, ignored, refused, stopped
		FROM reminders WHERE user_id = $1`, id)
	if err != nil {
		return r, err
	}
	for _, v := range game.DailyVariants() {
		p, err := loadPlayer(db, v, id, now)
		if err != nil {
			return r, err
		}
		pressed, err := sqldb.One[game.Puzzle](db, `
			SELECT puzzle FROM games WHERE owner_id = $1 AND puzzle <= $2 AND log <> '' AND `+isDaily(v)+` ORDER BY puzzle DESC LIMIT 1`, id, p.Opened)
		if err != nil {
			return r, err
		}
		r.Zone, r.Played = p.Zone, max(r.Played, pressed)
	}
	return r, nil
}

// Reminder returns a player's reminder, which is off if it is not stored.
func (s *Store) Reminder(ctx context.Context, id game.UserID, now time.Time) (news.Reminder, error) {
	return loadReminder(s.read(ctx, "load reminder"), id, now)
}

// UpdateReminder saves and returns what rule makes of a reminder, and makes some of the player's tasks due. If rule changes
// nothing then nothing is written, so a deleted player stays deleted.
func (s *Store) UpdateReminder(ctx context.Context, id game.UserID, now time.Time, rule func(news.Reminder) news.Reminder, due ...news.Task) (r news.Reminder, err error) {
	err = s.write(ctx, "save reminder", func(db *sqldb.Session) error {
		if err := waitFor(db, playerKey, int64(id)); err != nil {
			return err
		}
		before, err := loadReminder(db, id, now)
		if err != nil {
			return err
		}
		if r = rule(before); r == before {
			return nil
		}
		err = db.Exec(`
			INSERT INTO reminders (user_id, channel_id, time_of_day, due_at, last, tried_at, restored, locale, ignored, refused, stopped)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (user_id) DO UPDATE
			SET channel_id = $2, time_of_day = $3, due_at = $4, last = $5, tried_at = $6, restored = $7, locale = $8, ignored = $9, refused = $10, stopped = $11`,
			id, r.Channel, r.Time, r.NextAt, r.Last, r.TriedAt, r.Restored, r.Locale, r.Ignored, r.Refused, r.Stopped)
		if err != nil {
			return err
		}
		return wake(db, int64(id), due...)
	})
	return r, err
}

// SetReminderLocale changes the language of a player's reminder, if they have one. It writes only if that is new.
func (s *Store) SetReminderLocale(ctx context.Context, id game.UserID, locale string) error {
	differs, err := sqldb.One[bool](s.read(ctx, "load reminder's language"), `SELECT 1 FROM reminders WHERE user_id = $1 AND locale <> $2`, id, locale)
	if err != nil || !differs {
		return err
	}
	return s.exec(ctx, "save reminder's language", `UPDATE reminders SET locale = $2 WHERE user_id = $1`, id, locale)
}

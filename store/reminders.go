package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/store/internal/sqldb"
)

func loadReminder(db sqldb.Reader, id game.UserID, now time.Time) (game.Reminder, error) {
	r, err := sqldb.One[game.Reminder](db, `
		SELECT channel_id AS channel, time_of_day AS time, locale, due_at, claimed, ignored, stopped, refused,
			doubted_at AS "doubt.since", repeats AS "doubt.repeats"
		FROM reminders WHERE user_id = $1`, id)
	if err != nil {
		return r, err
	}
	for _, v := range game.DailyVariants() {
		p, err := loadPlayer(db, v, id, now)
		if err != nil {
			return r, err
		}
		r.Zone, r.Played = p.Zone, max(r.Played, p.Opened)
	}
	return r, nil
}

// Reminder returns a player's reminder, which is off if it is not stored.
func (s *Store) Reminder(ctx context.Context, id game.UserID, now time.Time) (game.Reminder, error) {
	return loadReminder(s.read(ctx, "load reminder"), id, now)
}

// UpdateReminder saves and returns what rule makes of a reminder. If rule changes
// nothing then nothing is written, so a deleted player stays deleted.
func (s *Store) UpdateReminder(ctx context.Context, id game.UserID, now time.Time, rule func(game.Reminder) game.Reminder) (r game.Reminder, err error) {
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
		return db.Exec(`
			INSERT INTO reminders (user_id, channel_id, time_of_day, locale, due_at, claimed, ignored, stopped, doubted_at, repeats, refused)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (user_id) DO UPDATE
			SET channel_id = $2, time_of_day = $3, locale = $4, due_at = $5, claimed = $6, ignored = $7, stopped = $8, doubted_at = $9, repeats = $10, refused = $11`,
			id, r.Channel, r.Time, r.Locale, r.DueAt, r.Claimed, r.Ignored, r.Stopped, r.Doubt.Since, r.Doubt.Repeats, r.Refused)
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

// DueReminders lists the players whose reminders are longest due, or were planned by a clock that was ahead.
func (s *Store) DueReminders(ctx context.Context, now time.Time, limit int) ([]game.UserID, error) {
	return sqldb.List[game.UserID](s.read(ctx, "list due reminders"), `SELECT user_id FROM reminders WHERE due_at BETWEEN 1 AND $1 OR due_at > $3 ORDER BY due_at, user_id LIMIT $2`, now, limit, now.Add(game.PostHorizon))
}

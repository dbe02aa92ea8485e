package store

import (
	"context"
	"time"

	"clocksbot/internal/news"
	"clocksbot/store/internal/sqldb"
)

// DueDuties lists the subjects for which a task is due, the longest due first.
func (s *Store) DueDuties(ctx context.Context, task news.Task, now time.Time, limit int) ([]int64, error) {
	return sqldb.List[int64](s.read(ctx, "list due duties"), `
		SELECT subject_id FROM duties WHERE task = $1 AND due_at <= $2 ORDER BY due_at, subject_id LIMIT $3`, task, now, limit)
}

// UpdateDuty saves what rule makes of a duty. One that was deleted with its subject stays deleted.
func (s *Store) UpdateDuty(ctx context.Context, task news.Task, subject int64, rule func(news.Duty) news.Duty) error {
	const key = ` WHERE task = $1 AND subject_id = $2`
	return s.write(ctx, "save duty", func(db *sqldb.Session) error {
		d, err := sqldb.One[news.Duty](db, `SELECT due_at, held, marked, failing_since FROM duties`+key+` /* FOR UPDATE */`, task, subject)
		if err != nil {
			return err
		}
		if d = rule(d); d.DueAt.IsZero() {
			return db.Exec(`DELETE FROM duties`+key, task, subject)
		}
		return db.Exec(`UPDATE duties SET due_at = $3, held = $4, marked = $5, failing_since = $6`+key,
			task, subject, d.DueAt, d.Held, d.Marked, d.FailingSince)
	})
}

// wake makes tasks due now, even after failures. It is for a change that a person has asked for, and for a new post.
func wake(db *sqldb.Session, subject int64, tasks ...news.Task) error {
	for _, task := range tasks {
		err := db.Exec(`
			INSERT INTO duties (task, subject_id, due_at) VALUES ($1, $2, 1)
			ON CONFLICT (task, subject_id) DO UPDATE SET due_at = 1, marked = 1, failing_since = 0`, task, subject)
		if err != nil {
			return err
		}
	}
	return nil
}

// mark makes a task due in the servers s that meet a condition, unless it is waiting after a failure.
// A count that is waiting for its turn goes on waiting too.
func mark(db *sqldb.Session, task news.Task, condition string, values ...any) error {
	return db.Exec(`
		INSERT INTO duties AS d (task, subject_id, due_at) SELECT '`+string(task)+`', s.guild_id, 1 FROM servers s WHERE `+condition+` ORDER BY 2
		ON CONFLICT (task, subject_id) DO UPDATE
		SET marked = 1, due_at = CASE WHEN d.held = 1 OR d.task = '`+string(news.EditCount)+`' THEN d.due_at ELSE 1 END`, values...)
}

// NoteServed records that a real bot is running on the store. A backup or a copy has no such record, and
// Discord may have moved on since it was made. So everything that the bot keeps true there is then checked again.
func (s *Store) NoteServed(ctx context.Context, application int64) error {
	return s.write(ctx, "note application", func(db *sqldb.Session) error {
		first, err := db.Change(`INSERT INTO served_applications (application_id) VALUES ($1) ON CONFLICT DO NOTHING`, application)
		if err != nil || first == 0 {
			return err
		}
		err = db.ExecAll(nil,
			`UPDATE servers SET restored = 1, sent_digest = 0`,
			`UPDATE reminders SET restored = 1`,
			`UPDATE role_grants SET week = 0`,
			`INSERT INTO role_grants (guild_id, user_id, role_id, week)
			SELECT s.guild_id, c.user_id, s.role_id, 0 FROM servers s CROSS JOIN champions c
			WHERE s.role_id <> 0 AND c.guild_id = s.guild_id AND c.period = 'week' AND c.since = s.role_week - 7 ON CONFLICT DO NOTHING`)
		if err != nil {
			return err
		}
		if err := mark(db, news.EditNames, `s.sent_message_id <> 0`); err != nil {
			return err
		}
		return mark(db, news.MoveRole, `s.role_id <> 0`)
	})
}

// Lease gives holder the sole right to do a job until the given time, and reports false if somebody else has it.
// A holder may renew its lease.
func (s *Store) Lease(ctx context.Context, job, holder string, now, until time.Time) (bool, error) {
	changed, err := save(ctx, s, "lease "+job, func(db *sqldb.Session) (int64, error) {
		return db.Change(`
			INSERT INTO leases (job, holder, expires_at) VALUES ($1, $2, $4)
			ON CONFLICT (job) DO UPDATE SET holder = $2, expires_at = $4 WHERE leases.holder = $2 OR leases.expires_at <= $3`,
			job, holder, now, until)
	})
	return changed > 0 && err == nil, err
}

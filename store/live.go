package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"clocksbot/internal/live"
	"clocksbot/store/internal/sqldb"
)

// revisions holds, for each topic, the query for the revision of the subject with the id that follows.
var revisions = map[live.Topic]string{
	live.Game:  `SELECT LENGTH(log) FROM games WHERE id = `,
	live.Moved: `SELECT 0 FROM games WHERE id = `,
	live.Race:  `SELECT revision FROM races WHERE id = `,
}

func presentRevision(db sqldb.Reader, subject live.Subject) (int, error) {
	present := live.Gone
	_, err := sqldb.Get(db, &present, revisions[subject.Topic]+`$1`, subject.ID)
	return present, err
}

const liveColumns = `topic, subject_id AS id, revision, changes_at AS until, locale, token, message_id, rested_at AS rest_until`

// MessageShown notes that an interaction's answer has drawn a subject. It writes
// only if the message will need an edit.
func (s *Store) MessageShown(ctx context.Context, stamp live.Stamp, at live.Address) error {
	present, err := presentRevision(s.read(ctx, "load revision"), stamp.Subject)
	if err != nil || present == live.Gone || stamp.IsFinal(present) {
		return err
	}
	_, err = s.UpdateMessage(ctx, stamp.Subject, func(m live.Message) live.Message { return m.Shown(stamp, at) })
	return err
}

// mayBeDue selects the messages that are marked as behind, and those whose time has come by $1. Each has
// its subject's present revision, or $2. The query runs several times a second, and reads no other message.
var mayBeDue = func() string {
	var cases []string
	for _, topic := range slices.Sorted(maps.Keys(revisions)) {
		cases = append(cases, fmt.Sprintf(`WHEN '%s' THEN (%s m.subject_id)`, topic, revisions[topic]))
	}
	reachable := `SELECT ` + liveColumns + `, COALESCE(CASE topic ` + strings.Join(cases, ` `) + ` END, $2) AS present FROM live_messages m WHERE token <> ''`
	return reachable + ` AND behind = 1 UNION ALL ` + reachable + ` AND behind = 0 AND changes_at BETWEEN 1 AND $1`
}()

// DueMessages lists the subjects whose message should be edited.
func (s *Store) DueMessages(ctx context.Context, now time.Time) (due []live.Subject, err error) {
	err = sqldb.Each(s.read(ctx, "list live messages"), mayBeDue, sqldb.Args{now, live.Gone}, func(m live.Message) {
		if m.IsDue(now) {
			due = append(due, m.Subject)
		}
	})
	return due, err
}

// ClaimMessage reserves the editing of a subject's message until the given time.
// It reports false if the message is not due any more.
func (s *Store) ClaimMessage(ctx context.Context, subject live.Subject, now, until time.Time) (live.Message, bool, error) {
	before, err := s.UpdateMessage(ctx, subject, func(m live.Message) live.Message {
		if m.IsDue(now) {
			m.RestUntil = until
		}
		return m
	})
	return before, err == nil && before.IsDue(now), err
}

// UpdateMessage saves what rule makes of a subject's message, and returns what rule was given.
func (s *Store) UpdateMessage(ctx context.Context, subject live.Subject, rule func(live.Message) live.Message) (live.Message, error) {
	return save(ctx, s, "save live message", func(db *sqldb.Session) (live.Message, error) { return updateMessage(db, subject, rule) })
}

func updateMessage(db *sqldb.Session, subject live.Subject, rule func(live.Message) live.Message) (before live.Message, err error) {
	key := sqldb.Args{subject.Topic, subject.ID}
	if err := db.Exec(`INSERT INTO live_messages (topic, subject_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, key...); err != nil {
		return before, err
	}
	const lock = `SELECT ` + liveColumns + ` FROM live_messages WHERE topic = $1 AND subject_id = $2 /* FOR UPDATE */`
	if _, err := sqldb.Get(db, &before, lock, key...); err != nil {
		return before, err
	}
	if before.Present, err = presentRevision(db, subject); err != nil {
		return before, err
	}
	m := rule(before)
	return before, db.Exec(`
		UPDATE live_messages SET revision = $3, changes_at = $4, locale = $5, token = $6, message_id = $7, rested_at = $8, behind = $9
		WHERE topic = $1 AND subject_id = $2`, append(key, m.Revision, m.Until, m.Locale, m.Token, m.MessageID, m.RestUntil, m.IsBehind())...)
}

// markBehind lets [Store.DueMessages] find a message whose subject has changed in this transaction.
func markBehind(db *sqldb.Session, subject live.Subject) error {
	return db.Exec(`UPDATE live_messages SET behind = 1 WHERE topic = $1 AND subject_id = $2`, subject.Topic, subject.ID)
}

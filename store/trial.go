package store

import (
	"context"
	"time"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// wasServed reports whether a real bot has used a store of any format. A backup or an older store has no record
// of that, so this also looks for real Discord ids. `bot try` uses only 1, 2 and its players' own ids.
func wasServed(from *schema.Snapshot) (bool, error) {
	const firstFormatWithRecord = 12
	query := `SELECT 1 WHERE EXISTS (SELECT 1 FROM development_servers)
		OR EXISTS (SELECT 1 FROM servers WHERE guild_id NOT IN (1, -2))
		OR EXISTS (SELECT 1 FROM games WHERE channel_id NOT IN (1, 2) AND channel_id <> owner_id)`
	if from.Format >= firstFormatWithRecord {
		query += ` OR EXISTS (SELECT 1 FROM served_applications)`
	}
	return sqldb.One[bool](from, query)
}

// Skipped returns how far `bot try` has moved its clock forward.
func (s *Store) Skipped(ctx context.Context) (time.Duration, error) {
	micros, err := sqldb.One[int64](s.read(ctx, "load skipped time"), `SELECT skipped FROM trial_clock`)
	return time.Duration(micros) * time.Microsecond, err
}

// SetSkipped saves what [Store.Skipped] returns, unless more is saved already.
func (s *Store) SetSkipped(ctx context.Context, skipped time.Duration) error {
	return s.exec(ctx, "save skipped time", `
		INSERT INTO trial_clock (id, skipped) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET skipped = $1 WHERE trial_clock.skipped < $1`, skipped.Microseconds())
}

// NextDue returns the first moment after a time at which any timed work falls due, or latest if none does before then.
func (s *Store) NextDue(ctx context.Context, after, latest time.Time) (time.Time, error) {
	return sqldb.One[time.Time](s.read(ctx, "find next timed work"), `
		SELECT COALESCE(MIN(due_at), $2) FROM (
			SELECT due_at FROM duties
			UNION ALL SELECT deadline_at FROM games WHERE ended = 0 AND deadline_at <> 0
			UNION ALL SELECT join_ends_at FROM races WHERE settled = 0
			UNION ALL SELECT rested_at FROM live_messages WHERE token <> ''
		) AS work WHERE due_at > $1 AND due_at < $2`, after, latest)
}

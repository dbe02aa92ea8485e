package store

import (
	"context"
	"time"

	"clocksbot/store/internal/sqldb"
)

// Lease gives holder the sole right to do a job until the given time, and reports false if somebody else has it. A
// holder may renew its lease. A lease that was taken by a clock that was ahead is ignored.
func (s *Store) Lease(ctx context.Context, job, holder string, now, until time.Time) (held bool, err error) {
	err = s.write(ctx, "lease "+job, func(db *sqldb.Session) error {
		changed, err := db.Change(`
			INSERT INTO leases (job, holder, expires_at, taken_at) VALUES ($1, $2, $4, $3)
			ON CONFLICT (job) DO UPDATE SET holder = $2, expires_at = $4, taken_at = $3
			WHERE leases.holder = $2 OR leases.expires_at <= $3 OR leases.taken_at > $5`, job, holder, now, until, now.Add(time.Minute))
		held = changed > 0
		return err
	})
	return held && err == nil, err
}

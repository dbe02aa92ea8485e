package store

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

// IsBlank reports whether [Open] would make a new, empty data file at a location.
func IsBlank(ctx context.Context, location string) bool {
	return IsFile(location) && sqlite.IsBlank(ctx, location)
}

// A Condition is what [Examine] found.
type Condition struct {
	Missing     bool // the next start creates the store
	Outdated    bool // the next start migrates it
	Served      bool // a real bot has used it, and not only `bot try`
	FailedPosts []game.GuildID
}

// Examine reports why [Open] would fail, reading all of a data file. It creates and changes nothing.
func Examine(ctx context.Context, location string) (Condition, error) {
	var condition Condition
	from, err := openSnapshot(ctx, location)
	switch {
	case errors.Is(err, sqlite.ErrNoFile), errors.Is(err, schema.ErrNoData):
		condition.Missing = true
	case err != nil:
		return condition, err
	default:
		defer from.Close()
		condition.Outdated = from.Format < schema.Latest()
		if condition.Served, err = wasServed(from); err != nil {
			return condition, err
		}
		condition.FailedPosts, err = sqldb.List[game.GuildID](from.Session,
			`SELECT guild_id FROM servers WHERE post_channel_id <> 0 AND post_failure <> '' AND left_at = 0 ORDER BY guild_id`)
		if err != nil {
			return condition, err
		}
	}
	if postgres.IsURL(location) {
		return condition, nil
	}
	return condition, sqlite.CheckWritable(location)
}

// TryWrite commits a write that leaves no row behind. It needs more room than a
// press does, so that it fails on a disk that is too full to play on.
func (s *Store) TryWrite(ctx context.Context) error {
	job := "trial " + rand.Text() // Replicas must not wait for each other's row.
	return s.write(ctx, "try a write", func(db *sqldb.Session) error {
		if err := db.Exec(`INSERT INTO leases (job, holder, expires_at) VALUES ($1, $2, 0)`, job, strings.Repeat("-", 64<<10)); err != nil {
			return err
		}
		return db.Exec(`DELETE FROM leases WHERE job = $1`, job)
	})
}

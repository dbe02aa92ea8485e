package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"clocksbot/internal/game"
)

// A Condition is what [Examine] found.
type Condition struct {
	Missing     bool // the next start creates the store
	Outdated    bool // the next start migrates it
	FailedPosts []game.GuildID
}

// Examine reports why [Open] would fail, reading all of a data file. It creates and changes nothing.
func Examine(ctx context.Context, location string) (Condition, error) {
	var condition Condition
	from, err := openSource(ctx, location)
	switch {
	case errors.Is(err, errNoFile), errors.Is(err, errNoData):
		condition.Missing = true
	case err != nil:
		return condition, err
	default:
		defer from.close()
		condition.Outdated = from.format < len(migrationFiles())
		condition.FailedPosts, err = list(from.session,
			`SELECT guild_id FROM servers WHERE post_channel_id <> 0 AND post_failure <> '' AND left_at = 0 ORDER BY guild_id`, nil, column[game.GuildID])
		if err != nil {
			return condition, err
		}
	}
	if !isPostgres(location) && !mayWrite(location) {
		return condition, fmt.Errorf("%s cannot be written; %s", Describe(location), writableFix)
	}
	return condition, nil
}

// TryWrite commits a write that leaves no row behind. It needs more room than a
// press does, so that it fails on a disk that is too full to play on.
func (s *Store) TryWrite(ctx context.Context) error {
	job := "trial " + rand.Text() // Replicas must not wait for each other's row.
	return s.write(ctx, "try a write", func(db *session) error {
		if err := db.exec(`INSERT INTO leases (job, holder, expires_at) VALUES ($1, $2, 0)`, job, strings.Repeat("-", 64<<10)); err != nil {
			return err
		}
		return db.exec(`DELETE FROM leases WHERE job = $1`, job)
	})
}

// Package sqldb runs statements, and says what the store needs of a database engine.
package sqldb

import (
	"context"
	"errors"
	"fmt"

	"clocksbot/internal/safe"
)

var (
	// ErrUnavailable marks a failure of the database rather than of the request.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrNewer marks a store whose format is later than the ones that this version knows.
	ErrNewer = errors.New("it was written by a newer version of the bot; upgrade the bot")
)

// An Engine is what differs between SQLite and PostgreSQL.
type Engine interface {
	// Run runs work that only reads, outside any transaction.
	Run(ctx context.Context, work func(*Session) error) error
	// Transact runs work in a transaction, perhaps several times, and commits if it succeeds.
	Transact(ctx context.Context, work func(*Session) error) error
	// RequireFormat makes every later transaction fail with [ErrNewer] once the store has
	// been migrated past a format. It must be called before the engine is shared.
	RequireFormat(format int)
	Close() error
}

// FormatQuery reads the store's format, which is the number of migrations that it has had.
const FormatQuery = `SELECT version FROM schema_version`

// CheckFormat fails with [ErrNewer] if the stored format is later than the known one.
func CheckFormat(stored, known int) error {
	if stored > known {
		return fmt.Errorf("its format is %d and this version knows %d: %w", stored, known, ErrNewer)
	}
	return nil
}

// RunWork runs work unless the session has ended, and returns a panic in it as an error.
func RunWork(s *Session, work func(*Session) error) error {
	if err := s.Err(); err != nil {
		return Unavailable(err)
	}
	return safe.Do(func() error { return work(s) })
}

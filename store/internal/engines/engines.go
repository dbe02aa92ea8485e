// Package engines chooses between SQLite and PostgreSQL by the form of a location.
package engines

import (
	"context"
	"errors"
	"fmt"

	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

// Describe returns a location as it may be shown: in full, but without a password.
func Describe(location string) string {
	if postgres.IsURL(location) {
		return postgres.Describe(location)
	}
	return sqlite.Describe(location)
}

// Open opens the engine that a location names, and closes it again if prepare fails.
func Open(ctx context.Context, location string, prepare func(sqldb.Engine) error) (sqldb.Engine, error) {
	connect := sqlite.Open
	if postgres.IsURL(location) {
		connect = postgres.Open
	}
	engine, err := connect(ctx, location)
	if err == nil {
		if err = prepare(engine); err == nil {
			return engine, nil
		}
		err = errors.Join(sqlite.Explain(err), engine.Close())
	}
	return nil, fmt.Errorf("open %s: %w", Describe(location), err)
}

// OpenSnapshot begins to read one moment of the store at a location.
func OpenSnapshot(ctx context.Context, location string) (*schema.Snapshot, error) {
	connect := sqlite.OpenSnapshot
	if postgres.IsURL(location) {
		connect = postgres.OpenSnapshot
	}
	from, err := connect(ctx, location)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", Describe(location), err)
	}
	return from, nil
}

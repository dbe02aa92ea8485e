// Package store keeps the bot's data in one SQLite file or a PostgreSQL database.
// The two share their tables and most of their SQL. PostgreSQL also takes locks.
//
// A method that takes a rule locks the row, applies the rule and saves, in one
// transaction that is on disk before the method returns. A rule may be run more
// than once, so it must have no effects. Its error is returned as it is, and
// nothing is saved. Correctness never rests on a lock or cache in the process.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

var (
	// ErrUnavailable marks a failure of the database rather than of the request.
	ErrUnavailable = sqldb.ErrUnavailable
	// ErrBadLocation marks a location that was plainly not meant as the name of a file.
	ErrBadLocation = sqlite.ErrBadLocation
	// ErrInUse marks a data file that a running bot has open.
	ErrInUse = sqlite.ErrInUse
	// ErrNewer marks a store that a newer version of the bot has migrated. If that happens
	// while the store is open, every write and [Store.Ping] fail with it from then on.
	ErrNewer = sqldb.ErrNewer
)

// A Store is safe for concurrent use, by one process or several.
type Store struct {
	engine     sqldb.Engine
	onPostgres bool
	failures   atomic.Uint64
	rankings   *rankingQueue
	created    bool
	id         ID
	claim      io.Closer // on a data file
}

// An ID tells one data file and its backups from any other. It is zero for PostgreSQL.
type ID = sqlite.ID

// ID returns the id of the store's data file.
func (s *Store) ID() ID { return s.id }

// Created reports whether [Open] found no store, and made this one.
func (s *Store) Created() bool { return s.created }

// Close waits for the writes that are queued, and closes the store.
func (s *Store) Close() error { return errors.Join(s.engine.Close(), s.claim.Close()) }

// Ping reports whether the store can be read, and is still of a format that this version knows.
func (s *Store) Ping(ctx context.Context) error {
	version, err := sqldb.One[int](s.read(ctx, "ping"), sqldb.FormatQuery)
	if err != nil {
		return err
	}
	return sqldb.CheckFormat(version, schema.Latest())
}

// Failures returns how many calls have failed with [ErrUnavailable].
func (s *Store) Failures() uint64 { return s.failures.Load() }

// read returns a reader for queries that need no common snapshot. What they are for is named in their failures.
func (s *Store) read(ctx context.Context, what string) sqldb.Reader { return reader{s, ctx, what} }

type reader struct {
	store *Store
	ctx   context.Context
	what  string
}

func (r reader) Visit(query string, values sqldb.Args, each func(*sql.Rows) error) error {
	ctx, cancel := r.store.limited(r.ctx)
	defer cancel()
	err := r.store.engine.Run(ctx, func(db *sqldb.Session) error { return db.Visit(query, values, each) })
	return r.store.report(r.what, err)
}

// write is the one way in for every change.
func (s *Store) write(ctx context.Context, what string, work func(*sqldb.Session) error) error {
	ctx, cancel := s.limited(ctx)
	defer cancel()
	return s.report(what, s.engine.Transact(ctx, work))
}

// exec is write for a change of one statement.
func (s *Store) exec(ctx context.Context, what, statement string, values ...any) error {
	return s.write(ctx, what, func(db *sqldb.Session) error { return db.Exec(statement, values...) })
}

// save is write for work that has a result.
func save[T any](ctx context.Context, s *Store, what string, work func(*sqldb.Session) (T, error)) (result T, err error) {
	err = s.write(ctx, what, func(db *sqldb.Session) (err error) {
		result, err = work(db)
		return err
	})
	return result, err
}

func (s *Store) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if !s.onPostgres {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, postgres.Timeout)
}

func (s *Store) report(what string, err error) error {
	if !errors.Is(err, ErrUnavailable) {
		return err
	}
	s.failures.Add(1)
	return fmt.Errorf("%s: %w", what, err)
}

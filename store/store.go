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

	"clocksbot/store/internal/engines"
	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/ranking"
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
	rankings   *ranking.Queue
	created    bool
	id         ID
	claim      io.Closer // on a data file
}

// Open opens the store at a file path or postgres:// URL, creating and migrating
// it as needed. A corrupt store, or one from a newer version, is refused untouched.
func Open(ctx context.Context, location string) (*Store, error) {
	return OpenWith(ctx, location, func(ID, int) error { return nil })
}

// OpenWith is [Open], but it calls beforeMigration with the id and format of a store that it is about to
// migrate. A data file can be read during that call, but no process can write to it. If the
// call fails, the store keeps its format.
func OpenWith(ctx context.Context, location string, beforeMigration func(id ID, format int) error) (_ *Store, err error) {
	if err := sqlite.CheckNotReadOnly(location); err != nil {
		return nil, fmt.Errorf("open %s: %w", Describe(location), err)
	}
	s := &Store{onPostgres: postgres.IsURL(location), rankings: ranking.NewQueue(), claim: io.NopCloser(nil)}
	s.engine, err = engines.Open(ctx, location, func(engine sqldb.Engine) error {
		if err := s.claimFile(ctx, engine, location); err != nil {
			return err
		}
		return s.report("migrate", engine.Transact(ctx, func(db *sqldb.Session) error {
			return migrate(db, func(format int) error {
				s.created = format == 0
				if s.created || format == schema.Latest() {
					return nil
				}
				return beforeMigration(s.id, format)
			})
		}))
	})
	if err != nil {
		return nil, errors.Join(err, s.claim.Close())
	}
	s.engine.RequireFormat(schema.Latest())
	return s, nil
}

// claimFile marks a data file as in use, and gives it an id. The id has a
// transaction of its own, so that it is in the backup from before a migration.
func (s *Store) claimFile(ctx context.Context, engine sqldb.Engine, location string) error {
	if s.onPostgres {
		return nil
	}
	err := engine.Transact(ctx, func(db *sqldb.Session) (err error) {
		s.id, err = sqlite.Identify(db)
		return err
	})
	if err == nil {
		s.claim, err = sqlite.Claim(location)
	}
	return err
}

// An ID tells one data file and its backups from any other. It is zero for PostgreSQL.
type ID = sqlite.ID

// ID returns the id of the store's data file.
func (s *Store) ID() ID { return s.id }

// Created reports whether [Open] found no store, and made this one.
func (s *Store) Created() bool { return s.created }

// Describe returns a location as it may be shown: in full, but without a password.
func Describe(location string) string { return engines.Describe(location) }

// Resolve is [Describe] with symbolic links followed, so that every way to name a file gives
// the same result. The file need not exist.
func Resolve(location string) string {
	if IsFile(location) && sqlite.CheckPath(location) == nil {
		location = sqlite.RealPath(location)
	}
	return Describe(location)
}

// IsFile reports whether a location names a data file, and not a PostgreSQL database.
func IsFile(location string) bool { return !postgres.IsURL(location) }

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

// Package store keeps the bot's data in one SQLite file or a PostgreSQL
// database, with the same SQL for both.
//
// A method that takes a rule locks the row, applies the rule and saves, in one
// transaction that is on disk before the method returns. A rule may be run more
// than once, so it must have no effects. Its error is returned as it is, and
// nothing is saved. Correctness never rests on a lock or cache in the process.
package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"clocksbot/internal/game"
)

var (
	// ErrUnavailable marks a failure of the database rather than of the request.
	ErrUnavailable = errors.New("the store is unavailable")

	errNewer    = errors.New("it was written by a newer version of the bot; upgrade the bot")
	errCorrupt  = errors.New("the file is corrupt or is not a database; restore a backup")
	errForeign  = errors.New("it holds some other program's tables")
	errNotEmpty = errors.New("it already holds data; a copy needs an empty store")
	errNoData   = errors.New("it holds no data yet")
)

// A Store is safe for concurrent use, by one process or several.
type Store struct {
	engine   engine
	failures atomic.Uint64
	timeout  time.Duration // of one call, if it has a limit
	rankings *rankingQueue
	created  bool
}

// An engine is what differs between SQLite and PostgreSQL.
type engine interface {
	// run runs work outside any transaction. Only PostgreSQL's may write.
	run(ctx context.Context, work func(*session) error) error
	// transact runs work in a transaction, perhaps several times, and commits if it succeeds.
	transact(ctx context.Context, work func(*session) error) error
	// tryStep is a short cut for [Store.UpdateGame], which does the whole work unless the step is saved.
	tryStep(ctx context.Context, id, interaction game.ID, rule func(game.Game) (game.Game, error)) (next game.Game, saved bool)
	// lockSchema keeps other processes from migrating until the transaction ends.
	lockSchema(*session) error
	// tablesQuery lists the names of the tables.
	tablesQuery() string
	// dialect enables the engine's own clauses, which the SQL holds as comments.
	dialect(query string) string
	close() error
}

// Open opens the store at a file path or postgres:// URL, creating and migrating
// it as needed. A corrupt store, or one from a newer version, is refused untouched.
func Open(ctx context.Context, location string) (*Store, error) {
	// SQLite would give the files that it keeps beside this one the same mode, and so outlast the fix.
	if info, err := os.Stat(location); err == nil && info.Mode().Perm()&0o200 == 0 {
		return nil, fmt.Errorf("open %s: it is read-only; %s", Describe(location), writableFix)
	}
	s, err := open(ctx, location, (*Store).migrate)
	if err == nil && isPostgres(location) {
		s.timeout = postgresTimeout
	}
	return s, err
}

func open(ctx context.Context, location string, prepare func(*Store, context.Context) error) (*Store, error) {
	connect := openSQLite
	if isPostgres(location) {
		connect = openPostgres
	}
	e, err := connect(ctx, location)
	if err == nil {
		s := &Store{engine: e, rankings: newRankingQueue()}
		if err = prepare(s, ctx); err == nil {
			return s, nil
		}
		err = errors.Join(explainSQLite(err), e.close())
	}
	return nil, fmt.Errorf("open %s: %w", Describe(location), err)
}

func isPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Describe returns a location as it may be shown: in full, but without a password.
func Describe(location string) string {
	if isPostgres(location) {
		return describePostgres(location)
	}
	return describeSQLite(location)
}

// Close waits for the writes that are queued, and closes the store.
func (s *Store) Close() error { return s.engine.close() }

// Ping reports whether the store can be read.
func (s *Store) Ping(ctx context.Context) error {
	return s.read(ctx, "ping", func(db *session) error {
		var version int
		_, err := db.get(`SELECT version FROM schema_version`, nil, &version)
		return err
	})
}

// Failures returns how many calls have failed with [ErrUnavailable].
func (s *Store) Failures() uint64 { return s.failures.Load() }

// read runs queries that need no common snapshot.
func (s *Store) read(ctx context.Context, what string, work func(*session) error) error {
	ctx, cancel := s.limited(ctx)
	defer cancel()
	return s.report(what, s.engine.run(ctx, work))
}

// write is the one way in for every change.
func (s *Store) write(ctx context.Context, what string, work func(*session) error) error {
	ctx, cancel := s.limited(ctx)
	defer cancel()
	return s.report(what, s.engine.transact(ctx, work))
}

func (s *Store) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, s.timeout)
}

func (s *Store) report(what string, err error) error {
	if !errors.Is(err, ErrUnavailable) {
		return err
	}
	s.failures.Add(1)
	return fmt.Errorf("%s: %w", what, err)
}

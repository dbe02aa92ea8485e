// Package sqldb runs statements, and says what the store needs of a database engine.
package sqldb

import (
	"context"
	"database/sql"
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

// A Querier is a database, a connection or a transaction.
type Querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A Reader runs queries, inside a transaction or outside one.
type Reader interface {
	Visit(query string, values Args, each func(*sql.Rows) error) error
}

// A Session runs statements, and marks their failures with ErrUnavailable.
type Session struct {
	ctx     context.Context
	db      Querier
	changed bool

	// Postgres is set on PostgreSQL, where other transactions may be running, so that locks matter.
	Postgres bool
	// Erases is set by work that deletes personal data, of which no old copy may stay in a data file's log.
	Erases bool
}

// NewSession returns a session whose statements run on db until ctx ends.
func NewSession(ctx context.Context, db Querier) *Session { return &Session{ctx: ctx, db: db} }

// Changed reports whether a statement that may write has run.
func (s *Session) Changed() bool { return s.changed }

// Err reports whether the session's context has ended.
func (s *Session) Err() error { return s.ctx.Err() }

// Args are the values of $1, $2 and so on.
type Args []any

// bind reduces values to integers and strings, which both drivers send alike.
func (a Args) bind() (bound []any, err error) {
	bound = make([]any, len(a))
	for i, value := range a {
		if bound[i], err = stored(value); err != nil {
			return nil, err
		}
	}
	return bound, nil
}

// Unavailable marks an error, if there is one, with [ErrUnavailable].
func Unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// Change runs a statement, and returns how many rows it changed.
func (s *Session) Change(query string, values ...any) (int64, error) {
	bound, err := Args(values).bind()
	if err != nil {
		return 0, err
	}
	s.changed = true
	result, err := s.db.ExecContext(s.ctx, query, bound...)
	if err != nil {
		return 0, Unavailable(err)
	}
	rows, err := result.RowsAffected()
	return rows, Unavailable(err)
}

// Exec runs a statement.
func (s *Session) Exec(query string, values ...any) error {
	_, err := s.Change(query, values...)
	return err
}

// ExecAll runs several statements with the same values.
func (s *Session) ExecAll(values Args, queries ...string) error {
	for _, query := range queries {
		if err := s.Exec(query, values...); err != nil {
			return err
		}
	}
	return nil
}

// Visit calls each with every row of a query.
func (s *Session) Visit(query string, values Args, each func(*sql.Rows) error) error {
	bound, err := values.bind()
	if err != nil {
		return err
	}
	rows, err := s.db.QueryContext(s.ctx, query, bound...)
	if err != nil {
		return Unavailable(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return Unavailable(rows.Err())
}

// EachRaw calls each with every row of a query whose columns are not known in
// advance. A cell is an int64 or a string, and row is the callee's to keep.
func EachRaw(db Reader, query string, values Args, each func(columns []string, row []any) error) error {
	return db.Visit(query, values, func(rows *sql.Rows) error {
		columns, err := rows.Columns()
		if err != nil {
			return Unavailable(err)
		}
		row, dest := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			dest[i] = &row[i]
		}
		if err := rows.Scan(dest...); err != nil {
			return Unavailable(err)
		}
		return each(columns, row)
	})
}

package sqldb

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"
)

// A Querier is a database, a connection or a transaction.
type Querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A Session runs statements, and marks their failures with ErrUnavailable.
type Session struct {
	ctx     context.Context
	db      Querier
	changed bool

	// Concurrent is set if other transactions may be running, so that locks matter.
	Concurrent bool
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
func (a Args) bind() ([]any, error) {
	bound := make([]any, len(a))
	for i, value := range a {
		switch v := value.(type) {
		case time.Time:
			bound[i] = micros(v)
		case bool:
			if bound[i] = int64(0); v {
				bound[i] = int64(1)
			}
		default:
			var err error
			if bound[i], err = driver.DefaultParameterConverter.ConvertValue(v); err != nil {
				return nil, err
			}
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

// visit calls each with every row of a query.
func (s *Session) visit(query string, values Args, each func(*sql.Rows) error) error {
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

// Get scans the one row of a query, and reports whether there was one.
func (s *Session) Get(query string, values Args, dest ...any) (found bool, err error) {
	err = s.visit(query, values, func(rows *sql.Rows) error {
		found = true
		return Unavailable(rows.Scan(dest...))
	})
	return found, err
}

// Each scans every row of a query into a T, through the fields that dest names, and passes it on.
func Each[T any](s *Session, query string, values Args, dest func(*T) []any, use func(T)) error {
	var item T
	fields := dest(&item)
	return s.visit(query, values, func(rows *sql.Rows) error {
		if err := rows.Scan(fields...); err != nil {
			return Unavailable(err)
		}
		use(item)
		return nil
	})
}

// List collects what [Each] scans.
func List[T any](s *Session, query string, values Args, dest func(*T) []any) (items []T, err error) {
	err = Each(s, query, values, dest, func(item T) { items = append(items, item) })
	return items, err
}

// Column is the dest of [List] for a query of one column.
func Column[T any](value *T) []any { return []any{value} }

// VisitRaw calls each with every row of a query whose columns are not known in
// advance. A cell is an int64 or a string, and row is the callee's to keep.
func (s *Session) VisitRaw(query string, values Args, each func(columns []string, row []any) error) error {
	var columns []string
	return s.visit(query, values, func(rows *sql.Rows) (err error) {
		if columns == nil {
			if columns, err = rows.Columns(); err != nil {
				return Unavailable(err)
			}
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

// micros returns a time as it is stored: microseconds since 1970, or 0 for the zero time.
func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

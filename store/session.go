package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"
)

// A querier is a database, a connection or a transaction.
type querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A session runs statements, and marks their failures with ErrUnavailable.
type session struct {
	ctx        context.Context
	db         querier
	changed    bool // a statement that may write has run
	concurrent bool // other transactions may be running, so locks matter
}

// args are the values of $1, $2 and so on.
type args []any

// bind reduces values to integers and strings, which both drivers send alike.
func (a args) bind() ([]any, error) {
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

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// change runs a statement, and returns how many rows it changed.
func (s *session) change(query string, values ...any) (int64, error) {
	bound, err := args(values).bind()
	if err != nil {
		return 0, err
	}
	s.changed = true
	result, err := s.db.ExecContext(s.ctx, query, bound...)
	if err != nil {
		return 0, unavailable(err)
	}
	rows, err := result.RowsAffected()
	return rows, unavailable(err)
}

func (s *session) exec(query string, values ...any) error {
	_, err := s.change(query, values...)
	return err
}

// execAll runs several statements with the same values.
func (s *session) execAll(values args, queries ...string) error {
	for _, query := range queries {
		if err := s.exec(query, values...); err != nil {
			return err
		}
	}
	return nil
}

// visit calls each with every row of a query.
func (s *session) visit(query string, values args, each func(*sql.Rows) error) error {
	bound, err := values.bind()
	if err != nil {
		return err
	}
	rows, err := s.db.QueryContext(s.ctx, query, bound...)
	if err != nil {
		return unavailable(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := each(rows); err != nil {
			return err
		}
	}
	return unavailable(rows.Err())
}

// get scans the one row of a query, and reports whether there was one.
func (s *session) get(query string, values args, dest ...any) (found bool, err error) {
	err = s.visit(query, values, func(rows *sql.Rows) error {
		found = true
		return unavailable(rows.Scan(dest...))
	})
	return found, err
}

// each scans every row of a query into a T, through the fields that dest names, and passes it on.
func each[T any](s *session, query string, values args, dest func(*T) []any, use func(T)) error {
	var item T
	fields := dest(&item)
	return s.visit(query, values, func(rows *sql.Rows) error {
		if err := rows.Scan(fields...); err != nil {
			return unavailable(err)
		}
		use(item)
		return nil
	})
}

// list collects what [each] scans.
func list[T any](s *session, query string, values args, dest func(*T) []any) (items []T, err error) {
	err = each(s, query, values, dest, func(item T) { items = append(items, item) })
	return items, err
}

// column is the dest of [list] for a query of one column.
func column[T any](value *T) []any { return []any{value} }

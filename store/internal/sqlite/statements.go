package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// A statementCache compiles each query once. It drops cancellation, for which
// the driver would start a goroutine on every statement; the busy timeout
// bounds a wait instead.
type statementCache struct {
	prepare    func(context.Context, string) (*sql.Stmt, error)
	statements sync.Map // from query to *sql.Stmt
}

func (c *statementCache) statement(query string) (*sql.Stmt, error) {
	if cached, ok := c.statements.Load(query); ok {
		return cached.(*sql.Stmt), nil
	}
	statement, err := c.prepare(context.Background(), query)
	if err != nil {
		return nil, err
	}
	if first, lost := c.statements.LoadOrStore(query, statement); lost {
		return first.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (c *statementCache) ExecContext(_ context.Context, query string, values ...any) (sql.Result, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.Exec(values...)
}

func (c *statementCache) QueryContext(_ context.Context, query string, values ...any) (*sql.Rows, error) {
	statement, err := c.statement(query)
	if err != nil {
		return nil, err
	}
	return statement.Query(values...)
}

// close releases the statements, which would otherwise keep a connection and its locks alive.
func (c *statementCache) close() (err error) {
	for _, statement := range c.statements.Range {
		err = errors.Join(err, statement.(*sql.Stmt).Close())
	}
	return err
}

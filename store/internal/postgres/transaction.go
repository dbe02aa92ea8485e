package postgres

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"clocksbot/store/internal/sqldb"
)

// A frozen replica keeps its locks until the server ends its transaction, after 3 s.
// Meanwhile whoever needs them must not use up the connections that the others need.
// So a transaction gives up on a lock quickly, and tries again on one of a few
// connections that may wait. The limits are local, because a pooler shares sessions.
const (
	begin        = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 3000; `
	beginHasty   = begin + `SET LOCAL lock_timeout = 20`
	beginPatient = begin + `SET LOCAL lock_timeout = 250`

	patientConnections = 4
)

// PostgreSQL's codes for a transaction that may succeed if it is run again.
const (
	lockNotAvailable = "55P03"
	deadlockDetected = "40P01"
)

func lostALock(err error) bool {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (failure.Code == lockNotAvailable || failure.Code == deadlockDetected)
}

func (e *engine) Transact(ctx context.Context, work func(*sqldb.Session) error) error {
	err := e.attempt(ctx, beginHasty, work)
	for lostALock(err) && e.patient.Acquire(ctx, 1) == nil {
		err = e.attempt(ctx, beginPatient, work)
		e.patient.Release(1)
	}
	return err
}

// attempt runs one transaction. It sends COMMIT and ROLLBACK itself, because those of database/sql take no deadline.
func (e *engine) attempt(ctx context.Context, begin string, work func(*sqldb.Session) error) error {
	if err := e.turns.Acquire(ctx, 1); err != nil {
		return sqldb.Unavailable(err)
	}
	defer e.turns.Release(1)
	conn, stored, err := e.begin(ctx, begin)
	if err != nil && ctx.Err() == nil && !lostALock(err) { // The server may have restarted, and then every idle connection is dead.
		e.db.SetMaxIdleConns(0)
		e.db.SetMaxIdleConns(connections)
		conn, stored, err = e.begin(ctx, begin)
	}
	if err != nil {
		return sqldb.Unavailable(err)
	}
	defer func() { _ = conn.Close() }() // The pool drops a connection that is left in a transaction.
	db := newSession(ctx, lockingConn{conn})
	if err = sqldb.Unavailable(sqldb.CheckFormat(stored, e.format)); err == nil {
		err = sqldb.RunWork(db, work)
	}
	if err == nil {
		return db.Exec(`COMMIT`)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = conn.ExecContext(ctx, `ROLLBACK`)
	return err
}

// begin starts a transaction. If a format is required, it reads the stored one in the same round trip.
func (e *engine) begin(ctx context.Context, statements string) (conn *sql.Conn, stored int, err error) {
	if conn, err = e.db.Conn(ctx); err != nil {
		return nil, 0, err
	}
	if e.format != 0 {
		statements += `; ` + sqldb.FormatQuery
	}
	err = conn.Raw(func(raw any) error {
		results, err := raw.(*stdlib.Conn).Conn().PgConn().Exec(ctx, statements).ReadAll()
		if err != nil {
			return err
		}
		for _, row := range results[len(results)-1].Rows {
			stored, err = strconv.Atoi(string(row[0]))
		}
		return err
	})
	if err != nil {
		_ = conn.Close() // It is broken, or in a failed transaction, so the pool drops it.
		return nil, 0, err
	}
	return conn, stored, nil
}

// A lockingConn takes the row locks that statements ask for.
type lockingConn struct {
	conn *sql.Conn
}

func (c lockingConn) ExecContext(ctx context.Context, query string, values ...any) (sql.Result, error) {
	return c.conn.ExecContext(ctx, rowLocks.Replace(query), values...)
}

func (c lockingConn) QueryContext(ctx context.Context, query string, values ...any) (*sql.Rows, error) {
	return c.conn.QueryContext(ctx, rowLocks.Replace(query), values...)
}

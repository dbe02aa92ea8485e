package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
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

func (e postgresEngine) transact(ctx context.Context, work func(*session) error) error {
	err := e.attempt(ctx, beginHasty, work)
	for lostALock(err) && e.patient.Acquire(ctx, 1) == nil {
		err = e.attempt(ctx, beginPatient, work)
		e.patient.Release(1)
	}
	return err
}

// attempt ends its transaction by statements of its own, since those of database/sql take no deadline.
func (e postgresEngine) attempt(ctx context.Context, begin string, work func(*session) error) error {
	if err := e.turns.Acquire(ctx, 1); err != nil {
		return unavailable(err)
	}
	defer e.turns.Release(1)
	conn, err := e.begin(ctx, begin)
	if err != nil && ctx.Err() == nil { // The server may have restarted, and then every idle connection is dead.
		e.db.SetMaxIdleConns(0)
		e.db.SetMaxIdleConns(postgresConnections)
		conn, err = e.begin(ctx, begin)
	}
	if err != nil {
		return unavailable(err)
	}
	defer func() { _ = conn.Close() }() // The pool drops a connection that is left in a transaction.
	db := &session{ctx: ctx, db: lockingConn{conn, e}, concurrent: true}
	err = runWork(db, work)
	if err == nil {
		return db.exec(`COMMIT`)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = conn.ExecContext(ctx, `ROLLBACK`)
	return err
}

func (e postgresEngine) begin(ctx context.Context, statement string) (*sql.Conn, error) {
	conn, err := e.db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if _, err = conn.ExecContext(ctx, statement); err != nil {
		_ = conn.Close() // It is broken.
		return nil, err
	}
	return conn, nil
}

// A lockingConn takes the row locks that statements ask for.
type lockingConn struct {
	conn   *sql.Conn
	engine postgresEngine
}

func (c lockingConn) ExecContext(ctx context.Context, query string, values ...any) (sql.Result, error) {
	return c.conn.ExecContext(ctx, c.engine.dialect(query), values...)
}

func (c lockingConn) QueryContext(ctx context.Context, query string, values ...any) (*sql.Rows, error) {
	return c.conn.QueryContext(ctx, c.engine.dialect(query), values...)
}

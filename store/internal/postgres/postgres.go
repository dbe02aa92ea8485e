// Package postgres is the engine for a PostgreSQL database, which several processes may share.
package postgres

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/sync/semaphore"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

const (
	connections = 16
	// Timeout bounds a call, so that a frozen server cannot hold up a shutdown.
	Timeout = 10 * time.Second
)

// engine commits each write by itself: replicas' batches could deadlock.
type engine struct {
	db      *sql.DB
	turns   *semaphore.Weighted // one for each connection, in order of arrival; the pool would pick at random
	patient *semaphore.Weighted // limits the transactions that may wait long for a lock
	format  int                 // the latest format that may be written, or zero for any
}

// IsURL reports whether a location names a PostgreSQL database.
func IsURL(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Open connects to the database at a URL.
func Open(ctx context.Context, location string) (sqldb.Engine, error) {
	db, err := connect(ctx, location)
	if err != nil {
		return nil, err
	}
	return &engine{db: db, turns: semaphore.NewWeighted(connections), patient: semaphore.NewWeighted(patientConnections)}, nil
}

// OpenSnapshot begins to read one moment of the database at a URL.
func OpenSnapshot(ctx context.Context, location string) (*schema.Snapshot, error) {
	db, err := connect(ctx, location)
	if err != nil {
		return nil, err
	}
	return schema.NewSnapshot(ctx, db, true)
}

func connect(ctx context.Context, location string) (*sql.DB, error) {
	// The parsers' own errors may quote the password.
	if _, err := url.Parse(location); err != nil {
		return nil, errors.New("the URL is malformed; percent-encode special characters in its password")
	}
	config, err := pgx.ParseConfig(location)
	if err != nil {
		return nil, errors.New("the URL has an invalid parameter; check its port, sslmode and certificate files")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	pooled, err := isBehindPooler(ctx, config)
	if err != nil {
		return nil, err
	}
	if pooled && config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeExec
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// isBehindPooler reports whether the connection goes through a pooler such as PgBouncer, which reports a different
// process id from the server's. A prepared statement may then be missing at its next use.
func isBehindPooler(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout+Timeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	var server int64
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&server)
	return server != int64(conn.PgConn().PID()), errors.Join(err, conn.Close(ctx))
}

// Describe returns a URL without its user, password and parameters.
func Describe(location string) string {
	u, err := url.Parse(location)
	if err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return "postgres://…" // An unescaped password may have spilled into any part.
	}
	return u.Scheme + "://" + u.Host + u.Path
}

func (e *engine) Run(ctx context.Context, work func(*sqldb.Session) error) error {
	if err := e.turns.Acquire(ctx, 1); err != nil {
		return sqldb.Unavailable(err)
	}
	defer e.turns.Release(1)
	return sqldb.RunWork(newSession(ctx, e.db), work)
}

func (e *engine) RequireFormat(format int) { e.format = format }

var rowLocks = strings.NewReplacer("/* FOR UPDATE */", "FOR UPDATE", "/* SKIP LOCKED */", "FOR UPDATE SKIP LOCKED")

func (e *engine) Close() error { return e.db.Close() }

func newSession(ctx context.Context, db sqldb.Querier) *sqldb.Session {
	session := sqldb.NewSession(ctx, db)
	session.Postgres = true
	return session
}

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

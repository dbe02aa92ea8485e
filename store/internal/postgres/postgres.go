// Package postgres is the engine for a PostgreSQL database, which several processes may share.
package postgres

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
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

package store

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
)

const (
	postgresConnections = 16
	// postgresTimeout bounds a call, so that a frozen server cannot hold up a shutdown.
	postgresTimeout = 10 * time.Second
	schemaLockKey   = 0x636c6f636b73 // "clocks"

	postgresTables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
)

// postgresEngine commits each write by itself: replicas' batches could deadlock.
type postgresEngine struct {
	db      *sql.DB
	turns   *semaphore.Weighted // one for each connection, in order of arrival; the pool would pick at random
	patient *semaphore.Weighted // the transactions that may wait long for a lock
}

func openPostgres(ctx context.Context, location string) (engine, error) {
	db, err := connectPostgres(ctx, location)
	if err != nil {
		return nil, err
	}
	return postgresEngine{db, semaphore.NewWeighted(postgresConnections), semaphore.NewWeighted(patientConnections)}, nil
}

func connectPostgres(ctx context.Context, location string) (*sql.DB, error) {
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
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return db, nil
}

// isBehindPooler reports whether something such as PgBouncer stands in for the server, which
// it does under a process id of its own. A named statement may then be missing at its next use.
func isBehindPooler(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout+postgresTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	var server int64
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&server)
	return server != int64(conn.PgConn().PID()), errors.Join(err, conn.Close(ctx))
}

func describePostgres(location string) string {
	u, err := url.Parse(location)
	if err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return "postgres://…" // An unescaped password may have spilled into any part.
	}
	return u.Scheme + "://" + u.Host + u.Path
}

func (e postgresEngine) run(ctx context.Context, work func(*session) error) error {
	if err := e.turns.Acquire(ctx, 1); err != nil {
		return unavailable(err)
	}
	defer e.turns.Release(1)
	return runWork(&session{ctx: ctx, db: e.db}, work)
}

// lockSchema also lifts the time limits, since a migration or a copy may take long.
func (e postgresEngine) lockSchema(s *session) error {
	if err := s.exec(`SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`); err != nil {
		return err
	}
	return s.exec(`SELECT pg_advisory_xact_lock($1)`, int64(schemaLockKey))
}

func (e postgresEngine) tablesQuery() string { return postgresTables }

func (e postgresEngine) dialect(query string) string { return rowLocks.Replace(query) }

var rowLocks = strings.NewReplacer("/* FOR UPDATE */", "FOR UPDATE", "/* SKIP LOCKED */", "FOR UPDATE SKIP LOCKED")

func (e postgresEngine) close() error { return e.db.Close() }

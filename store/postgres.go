package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	postgresConnections = 16
	deadlockDetected    = "40P01"
	deadlockAttempts    = 3
	schemaLockKey       = 0x636c6f636b73 // "clocks"

	postgresTables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
)

// postgresEngine commits each write by itself: replicas' batches could deadlock.
type postgresEngine struct {
	db *sql.DB
}

func openPostgres(ctx context.Context, location string) (engine, error) {
	db, err := connectPostgres(ctx, location)
	if err != nil {
		return nil, err
	}
	return postgresEngine{db}, nil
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
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func describePostgres(location string) string {
	u, err := url.Parse(location)
	if err != nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return "postgres://…" // An unescaped password may have spilled into any part.
	}
	return u.Scheme + "://" + u.Host + u.Path
}

func (e postgresEngine) reader() querier { return e.db }

func (e postgresEngine) transact(ctx context.Context, work func(*session) error) error {
	for attempt := 1; ; attempt++ {
		err := e.attempt(ctx, work)
		failure, ok := errors.AsType[*pgconn.PgError](err)
		if !ok || failure.Code != deadlockDetected || attempt == deadlockAttempts {
			return err
		}
	}
}

func (e postgresEngine) attempt(ctx context.Context, work func(*session) error) error {
	tx, err := e.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return unavailable(err)
	}
	defer tx.Rollback()
	if err := runWork(&session{ctx: ctx, db: lockingTx{tx, e}}, work); err != nil {
		return err
	}
	return unavailable(tx.Commit())
}

// A lockingTx takes the row locks that queries ask for.
type lockingTx struct {
	*sql.Tx
	engine postgresEngine
}

func (t lockingTx) QueryContext(ctx context.Context, query string, values ...any) (*sql.Rows, error) {
	return t.Tx.QueryContext(ctx, t.engine.dialect(query), values...)
}

func (e postgresEngine) lockSchema(s *session) error {
	return s.exec(`SELECT pg_advisory_xact_lock($1)`, int64(schemaLockKey))
}

func (e postgresEngine) tablesQuery() string { return postgresTables }

func (e postgresEngine) dialect(query string) string {
	return strings.ReplaceAll(query, "/* FOR UPDATE */", "FOR UPDATE")
}

func (e postgresEngine) close() error { return e.db.Close() }

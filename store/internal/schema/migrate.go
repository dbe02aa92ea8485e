// Package schema holds the migrations, and the list of the tables that they make.
package schema

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"clocksbot/store/internal/sqldb"
)

// migrations go forward only, in the order of their names. A released one is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

func migrationFiles() []string {
	files, _ := fs.Glob(migrations, "migrations/*.sql") // Only a bad pattern fails.
	return files
}

// Latest returns the format that this version of the bot writes.
func Latest() int { return len(migrationFiles()) }

// Present lists the tables that a database has.
func Present(db *sqldb.Session) ([]string, error) {
	if db.Postgres {
		return sqldb.List[string](db, `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`)
	}
	return sqldb.List[string](db, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'`)
}

// Version returns how many migrations the store has had, and fails if
// that is more than this version knows.
func Version(db *sqldb.Session) (int, error) {
	tables, err := Present(db)
	if err != nil || !slices.Contains(tables, "schema_version") {
		return 0, err
	}
	version, err := sqldb.One[int](db, sqldb.FormatQuery)
	if err != nil {
		return 0, err
	}
	return version, sqldb.CheckFormat(version, Latest())
}

// Lock keeps other processes from migrating until the transaction ends, and returns the store's format, which is zero
// for a new store. On SQLite every transaction holds that lock. On PostgreSQL it also lifts the time limits, since a migration may take long.
func Lock(db *sqldb.Session) (int, error) {
	if db.Postgres {
		const key = "109317376404339" // the ASCII codes of "clocks"
		err := db.Exec(`SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0; SELECT pg_advisory_xact_lock(` + key + `)`)
		if err != nil {
			return 0, err
		}
	}
	return Version(db)
}

// Migrate brings a store from the format that [Lock] returned to a later one, or to the same.
func Migrate(db *sqldb.Session, from, to int) (err error) {
	switch {
	case from == 0:
		err = db.ExecAll(nil, `CREATE TABLE schema_version (version BIGINT NOT NULL)`, `INSERT INTO schema_version VALUES (0)`)
	case from < to && db.Postgres: // Every write reads this table first, so the writes of other processes wait.
		err = db.Exec(`LOCK TABLE schema_version`)
	}
	if err != nil {
		return err
	}
	for _, file := range migrationFiles()[from:to] {
		text, err := migrations.ReadFile(file)
		if err != nil {
			return err
		}
		script := string(text)
		if !db.Postgres {
			script = strings.ReplaceAll(script, "/* WITHOUT ROWID */", "WITHOUT ROWID")
		}
		if err := db.Exec(script); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	// This runs at every start, and so proves that the store can be written.
	return db.Exec(`UPDATE schema_version SET version = $1`, to)
}

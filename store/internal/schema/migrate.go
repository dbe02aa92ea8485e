// Package schema holds the migrations, and the list of the tables that they make.
package schema

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"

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

// Version returns how many migrations the store has had, and fails if
// that is more than this version knows.
func Version(db *sqldb.Session, tablesQuery string) (int, error) {
	tables, err := sqldb.List(db, tablesQuery, nil, sqldb.Column[string])
	if err != nil || !slices.Contains(tables, "schema_version") {
		return 0, err
	}
	var version int
	if _, err := db.Get(sqldb.FormatQuery, nil, &version); err != nil {
		return 0, err
	}
	return version, sqldb.CheckFormat(version, Latest())
}

// MigrateTo brings a store up to a format, and returns the format that it had. That is zero for a new store.
func MigrateTo(engine sqldb.Engine, db *sqldb.Session, format int) (had int, err error) {
	if err := engine.LockSchema(db); err != nil {
		return 0, err
	}
	if had, err = Version(db, engine.TablesQuery()); err != nil {
		return 0, err
	}
	switch {
	case had == 0:
		err = db.ExecAll(nil, `CREATE TABLE schema_version (version BIGINT NOT NULL)`, `INSERT INTO schema_version VALUES (0)`)
	case had < format:
		err = engine.HoldWrites(db)
	}
	if err != nil {
		return 0, err
	}
	for _, file := range migrationFiles()[had:format] {
		script, err := migrations.ReadFile(file)
		if err == nil {
			err = db.Exec(engine.Dialect(string(script)))
		}
		if err != nil {
			return 0, fmt.Errorf("%s: %w", file, err)
		}
	}
	// This runs at every start, and so proves that the store can be written.
	return had, db.Exec(`UPDATE schema_version SET version = $1`, format)
}

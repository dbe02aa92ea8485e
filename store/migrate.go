package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
)

// migrations go forward only, in the order of their names. A released one is never edited.
//
//go:embed migrations/*.sql
var migrations embed.FS

func migrationFiles() []string {
	files, _ := fs.Glob(migrations, "migrations/*.sql") // Only a bad pattern fails.
	return files
}

// schemaVersion returns how many migrations the store has had, and fails if
// that is more than this version knows.
func schemaVersion(db *session, tablesQuery string) (int, error) {
	tables, err := list(db, tablesQuery, nil, column[string])
	if err != nil || !slices.Contains(tables, "schema_version") {
		return 0, err
	}
	var version int
	if _, err := db.get(`SELECT version FROM schema_version`, nil, &version); err != nil {
		return 0, err
	}
	if known := len(migrationFiles()); version > known {
		return 0, fmt.Errorf("its format is %d and this version knows %d: %w", version, known, errNewer)
	}
	return version, nil
}

func (s *Store) migrate(ctx context.Context) error {
	return s.write(ctx, "migrate", s.applyMigrations)
}

// Created reports whether [Open] found no store, and made this one.
func (s *Store) Created() bool { return s.created }

func (s *Store) applyMigrations(db *session) error { return s.migrateTo(db, len(migrationFiles())) }

// migrateTo brings a store up to a format, which is a count of migrations.
func (s *Store) migrateTo(db *session, format int) error {
	if err := s.engine.lockSchema(db); err != nil {
		return err
	}
	version, err := schemaVersion(db, s.engine.tablesQuery())
	if err != nil {
		return err
	}
	if s.created = version == 0; s.created {
		err := db.execAll(nil, `CREATE TABLE schema_version (version BIGINT NOT NULL)`, `INSERT INTO schema_version VALUES (0)`)
		if err != nil {
			return err
		}
	}
	for _, file := range migrationFiles()[version:format] {
		script, err := migrations.ReadFile(file)
		if err == nil {
			err = db.exec(s.engine.dialect(string(script)))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	// This runs at every start, and so proves that the store can be written.
	return db.exec(`UPDATE schema_version SET version = $1`, format)
}

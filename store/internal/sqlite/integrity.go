package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// smallFile is the size up to which reading all of a file costs a start next to nothing.
const smallFile = 2 << 20

// checkWhole reads every page of a data file.
func checkWhole(db *sqldb.Session) error {
	var verdict string
	if _, err := db.Get(`PRAGMA quick_check(1)`, nil, &verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return errCorrupt
	}
	return nil
}

// checkBeforeUse reads a large file whole only if it is about to be migrated.
func checkBeforeUse(db *sqldb.Session) error {
	version, err := schema.Version(db, tablesQuery)
	if err != nil {
		return err
	}
	var size int64
	if _, err := db.Get(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`, nil, &size); err != nil {
		return err
	}
	if size <= smallFile || version < schema.Latest() {
		return checkWhole(db)
	}
	return checkRoots(db)
}

// checkRoots finds plain damage in constant time, by reading each table's first row.
// SQLite itself notices a bad header or schema, and a file that was cut short.
func checkRoots(db *sqldb.Session) error {
	names, err := sqldb.List(db, tablesQuery, nil, sqldb.Column[string])
	if err != nil {
		return err
	}
	for _, name := range names {
		var one int
		if _, err := db.Get(`SELECT 1 FROM "`+strings.ReplaceAll(name, `"`, `""`)+`" NOT INDEXED LIMIT 1`, nil, &one); err != nil {
			return err
		}
	}
	return nil
}

// inspectFile refuses a file through a read-only connection, since merely
// opening one for writing can change it.
func inspectFile(ctx context.Context, path, options string, check func(*sqldb.Session) error) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("it is a folder; name a file, such as %s", filepath.Join(path, "clocks.db"))
	}
	db, err := sql.Open("sqlite", dsnOf(path, options))
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()     // It was only read.
	snapshot, err := db.BeginTx(ctx, nil) // Another process may be creating the tables.
	if err != nil {
		return err
	}
	defer snapshot.Rollback()
	s := sqldb.NewSession(ctx, snapshot)
	if err := check(s); err != nil {
		return err
	}
	version, err := schema.Version(s, tablesQuery)
	if err != nil || version > 0 {
		return err
	}
	tables, err := sqldb.List(s, tablesQuery, nil, sqldb.Column[string])
	if len(tables) > 0 {
		return errForeign
	}
	return err
}

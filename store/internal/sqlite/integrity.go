package sqlite

import (
	"context"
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
	verdict, err := sqldb.One[string](db, `PRAGMA quick_check(1)`)
	if err == nil && verdict != "ok" {
		return errCorrupt
	}
	return err
}

// checkBeforeUse reads a large file whole only if it is about to be migrated.
func checkBeforeUse(db *sqldb.Session) error {
	version, err := schema.Version(db)
	if err != nil {
		return err
	}
	size, err := sqldb.One[int64](db, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
	if err != nil {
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
	names, err := schema.Present(db)
	if err != nil {
		return err
	}
	for _, name := range names {
		if _, err := sqldb.One[int](db, `SELECT 1 FROM "`+strings.ReplaceAll(name, `"`, `""`)+`" NOT INDEXED LIMIT 1`); err != nil {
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
	return withConnection(ctx, dsnOf(path, options), func(db *sqldb.Session) error {
		if err := db.Exec(`BEGIN`); err != nil { // Another process may be creating the tables.
			return err
		}
		if err := check(db); err != nil {
			return err
		}
		version, err := schema.Version(db)
		if err != nil || version > 0 {
			return err
		}
		tables, err := schema.Present(db)
		if len(tables) > 0 {
			return errForeign
		}
		return err
	})
}

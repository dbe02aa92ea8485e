package sqlite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// smallFile is the size up to which reading all of a file costs a start next to nothing.
const smallFile = 2 << 20

// sizeQuery reads the size that a data file should have.
const sizeQuery = `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`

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
	size, err := sqldb.One[int64](db, sizeQuery)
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

var (
	// ErrNoFile marks a path at which there is nothing to read.
	ErrNoFile = errors.New("there is no data file")

	errCorrupt       = errors.New("the file is corrupt or is not a database; restore a backup")
	errForeign       = errors.New("it holds some other program's tables")
	errSourceChanged = errors.New("the source was opened and changed meanwhile; try again")
)

const writableFix = "make the folder and the files in it writable by this user, or choose another place"

// Explain adds the fix to the failures that an operator can mend.
func Explain(err error) error {
	switch resultCode(err) {
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return errCorrupt
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN:
		return fmt.Errorf("%w; %s", err, writableFix)
	}
	return err
}

// resultCode returns the primary result code within err, or zero.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}

// CheckBackup reads all of a file, and says why the bot could not run on it.
func CheckBackup(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Size() == 0 {
		return errors.New("it is empty")
	}
	err = inspectFile(ctx, path, "mode=ro&immutable=1", func(db *sqldb.Session) error {
		size, err := sqldb.One[int64](db, sizeQuery)
		if err != nil {
			return err
		}
		if info.Size() < size { // SQLite does not notice when only part of the last page is missing.
			return errCorrupt
		}
		tables, err := schema.Present(db)
		if err != nil {
			return err
		}
		if !slices.Contains(tables, "games") { // Other programs have a table named schema_version too.
			return errForeign
		}
		return checkWhole(db)
	})
	switch {
	case resultCode(err) == sqlite3.SQLITE_NOTADB:
		return errors.New("it is not a data file; if it is compressed, unpack it first")
	case errors.Is(Explain(err), errCorrupt):
		return errors.New("it is damaged or cut off; try another backup")
	}
	return Explain(err)
}

package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// OpenSnapshot checks all of a data file, and begins to read one moment of it.
func OpenSnapshot(ctx context.Context, path string) (*schema.Snapshot, error) {
	file, err := findSourceFile(ctx, path, checkWhole)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", file.dsn)
	if err != nil {
		return nil, err
	}
	from, err := schema.NewSnapshot(ctx, db, false)
	if err == nil {
		from.CheckUnchanged = file.checkUnchanged
	}
	return from, err
}

// A sourceFile is how to read a data file without writing to it or beside it.
type sourceFile struct {
	dsn            string
	checkUnchanged func() error
}

// findSourceFile chooses how to open a file for reading. A file that is in use is read with its write-ahead log. Any other is
// opened as immutable, because SQLite would otherwise create that log, which fails in a read-only folder.
func findSourceFile(ctx context.Context, path string, check func(*sqldb.Session) error) (sourceFile, error) {
	if err := CheckPath(path); err != nil {
		return sourceFile{}, err
	}
	before, err := os.Stat(path)
	if err != nil || before.Mode().IsRegular() && before.Size() == 0 { // Even a reader would delete the log of an emptied file.
		return sourceFile{}, ErrNoFile
	}
	options, inUse := "immutable=1", hasJournal(path)
	if inUse {
		options = busyTimeout
	}
	options += "&mode=ro"
	checkUnchanged := func() error {
		after, err := os.Stat(path)
		if !inUse && (err != nil || !after.ModTime().Equal(before.ModTime()) || after.Size() != before.Size()) {
			return errSourceChanged
		}
		return nil
	}
	return sourceFile{dsnOf(path, options), checkUnchanged}, Explain(inspectFile(ctx, path, options, check))
}

// hasJournal reports whether SQLite keeps part of the data beside the file, or beside the file that it links to.
func hasJournal(path string) bool {
	path = RealPath(path)
	return exists(path+"-wal") || exists(path+"-journal")
}

// An ID tells one data file and its backups from any other. It is zero if only releases without ids have opened the file.
// It is kept in SQLite's header, so a file of any format can have one.
type ID int32

// Identify returns a data file's id, and gives it one if it has none.
func Identify(db *sqldb.Session) (ID, error) { return identifyAs(db, 1+rand.N[ID](math.MaxInt32)) }

func identifyAs(db *sqldb.Session, fresh ID) (ID, error) {
	if id, err := sqldb.One[ID](db, `PRAGMA user_version`); err != nil || id != 0 {
		return id, err
	}
	return fresh, db.Exec(fmt.Sprint(`PRAGMA user_version = `, fresh))
}

// IDOf returns the id of the data file at a path, or zero if that cannot be read.
func IDOf(ctx context.Context, path string) (id ID) {
	_ = read(ctx, path, func(db *sqldb.Session) (err error) {
		id, err = sqldb.One[ID](db, `PRAGMA user_version`)
		return err
	})
	return id
}

// IsBlank reports whether opening a path would begin a new, empty store. It changes nothing.
func IsBlank(ctx context.Context, path string) bool {
	var format int
	err := read(ctx, path, func(db *sqldb.Session) (err error) {
		format, err = schema.Version(db)
		return err
	})
	return errors.Is(err, ErrNoFile) || err == nil && format == 0
}

// Count returns the numbers of players and of daily results in a data file of any released format.
func Count(ctx context.Context, path string) (players, results int64, err error) {
	err = read(ctx, path, func(db *sqldb.Session) error {
		present, err := schema.Present(db)
		if err != nil {
			return err
		}
		if players, err = schema.CountRows(db, []string{"players"}); err != nil {
			return err
		}
		results, err = schema.CountRows(db, slices.DeleteFunc(present, func(name string) bool { return name != "results" && name != "wild_results" }))
		return err
	})
	return players, results, err
}

func read(ctx context.Context, path string, work func(*sqldb.Session) error) error {
	_, err := findSourceFile(ctx, path, work)
	return err
}

package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

var (
	errSourceChanged = errors.New("the source was opened and changed meanwhile; try again")
	errNoFile        = errors.New("there is no data file")
)

// A source is one moment of a store of any released format, to be copied. Reading
// it writes nothing, to it or beside it.
type source struct {
	*session
	format int

	// checkUnchanged fails if the reads so far may not have seen one moment.
	checkUnchanged func() error
	close          func()
}

func openSource(ctx context.Context, location string) (*source, error) {
	connect := openFileSource
	if isPostgres(location) {
		connect = openPostgresSource
	}
	from, err := connect(ctx, location)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", Describe(location), err)
	}
	return from, nil
}

func openPostgresSource(ctx context.Context, location string) (*source, error) {
	db, err := connectPostgres(ctx, location)
	if err != nil {
		return nil, err
	}
	return newSource(ctx, db, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, postgresTables)
}

func openFileSource(ctx context.Context, path string) (*source, error) {
	file, err := findSourceFile(ctx, path, checkWhole)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", file.dsn)
	if err != nil {
		return nil, err
	}
	from, err := newSource(ctx, db, nil, sqliteTables)
	if err == nil {
		from.checkUnchanged = file.checkUnchanged
	}
	return from, err
}

// A sourceFile is how to read a data file without writing to it or beside it.
type sourceFile struct {
	dsn            string
	checkUnchanged func() error
}

// findSourceFile reads a file that is in use through its write-ahead log. Any other
// it reads as immutable, or SQLite would create that log, and fail in a read-only folder.
func findSourceFile(ctx context.Context, path string, check func(*session) error) (sourceFile, error) {
	if err := checkPath(path); err != nil {
		return sourceFile{}, err
	}
	before, err := os.Stat(path)
	if err != nil {
		return sourceFile{}, errNoFile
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
	return sourceFile{sqliteDSN(path, options), checkUnchanged}, explainSQLite(inspectFile(ctx, path, options, check))
}

// hasJournal reports whether SQLite keeps part of the data beside the file, or beside the file that it links to.
func hasJournal(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return slices.ContainsFunc([]string{"-wal", "-journal"}, func(suffix string) bool {
		_, err := os.Stat(path + suffix)
		return err == nil
	})
}

// newSource takes over db, and closes it if it fails.
func newSource(ctx context.Context, db *sql.DB, options *sql.TxOptions, tablesQuery string) (*source, error) {
	snapshot, err := db.BeginTx(ctx, options)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	from := &source{session: &session{ctx: ctx, db: snapshot}, checkUnchanged: func() error { return nil }}
	from.close = func() { // It was only read.
		_ = snapshot.Rollback()
		_ = db.Close()
	}
	if from.format, err = schemaVersion(from.session, tablesQuery); err == nil && from.format == 0 {
		err = errNoData
	}
	if err != nil {
		from.close()
		return nil, err
	}
	return from, nil
}

package sqlite

import (
	"context"
	"database/sql"
	"os"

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

package sqlite

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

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

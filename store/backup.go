package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Backup writes one moment of the store at from, of either kind, to a new data
// file of the same format, which the version that wrote the store can still open.
// The bot may be running. It never overwrites, and leaves no file if it fails.
func Backup(ctx context.Context, from, file string, progress Progress) error {
	if strings.Contains(file, "://") {
		return errors.New("a backup goes to a file; to fill a database, use a copy")
	}
	if err := checkPath(file); err != nil {
		return fmt.Errorf("the file to write: %w", err)
	}
	if err := createFile(file); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; a backup never overwrites", Describe(file))
	} else if err != nil {
		return err
	}
	write := backupFile
	if isPostgres(from) {
		write = backupRows
	}
	if err := write(ctx, from, file, progress); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	return nil
}

func backupRows(ctx context.Context, from, file string, progress Progress) error {
	if err := copyStore(ctx, from, file, progress, func(*Store, *session) error { return nil }); err != nil {
		return err
	}
	return leaveWAL(ctx, file)
}

// leaveWAL lets a file be read where nothing can be written beside it.
func leaveWAL(ctx context.Context, file string) error {
	db, err := sql.Open("sqlite", sqliteDSN(file, "mode=rw"))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `PRAGMA journal_mode = DELETE`)
	return errors.Join(err, db.Close())
}

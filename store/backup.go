package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

// Backup writes one moment of the store at from, of either kind, to a new data
// file of the same format, which the version that wrote the store can still open.
// The bot may be running. It never overwrites, and leaves no file if it fails.
// The file gets its name only once it is verified and on disk.
func Backup(ctx context.Context, from, file string, progress Progress) error {
	if strings.Contains(file, "://") {
		return errors.New("a backup goes to a file; to fill a database, use a copy")
	}
	if err := sqlite.CheckPath(file); err != nil {
		return fmt.Errorf("the file to write: %w", err)
	}
	if err := checkUnused(file); err != nil {
		return err
	}
	partial, err := sqlite.CreatePartial(file)
	if err != nil {
		return err
	}
	defer sqlite.Discard(partial)
	write := sqlite.Backup
	if postgres.IsURL(from) {
		write = backupRows
	}
	if err := write(ctx, from, partial, progress); err != nil {
		return err
	}
	if err := sqlite.SyncFile(partial); err != nil {
		return err
	}
	if err := checkUnused(file); err != nil { // Writing may have taken minutes.
		return err
	}
	return sqlite.Rename(partial, file)
}

func checkUnused(file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already; a backup never overwrites", Describe(file))
	}
	return sqlite.CheckNotRemoved(file)
}

func backupRows(ctx context.Context, from, file string, progress Progress) error {
	if err := copyStore(ctx, from, file, progress, func(*sqldb.Session) error { return nil }); err != nil {
		return err
	}
	return sqlite.LeaveWAL(ctx, file)
}

// PartialMark follows a file's name in the temporary name under which [Backup] and [Restore]
// write it. A process that is killed leaves such a file behind.
const PartialMark = sqlite.PartialMark

// Restore checks a backup of any released format, and puts it in place of the data file at
// to, without migrating it. It keeps the old data file under a name that has the time in
// it, and returns that name, or "" if there was no file. It refuses while the data file is
// open. Wherever it is interrupted, the data file is either the old one or the new one.
func Restore(ctx context.Context, backup, to string, now time.Time) (kept string, err error) {
	return sqlite.Restore(ctx, to, now, func(staged string) error { return sqlite.CopyFile(ctx, backup, staged) })
}

// RestoreFrom is [Restore] for a backup that is read from a stream.
func RestoreFrom(ctx context.Context, backup io.Reader, to string, now time.Time) (kept string, err error) {
	return sqlite.Restore(ctx, to, now, func(staged string) error { return sqlite.CopyStream(backup, staged) })
}

// CheckBackup reads all of a backup, and says why it could not be restored.
func CheckBackup(ctx context.Context, file string) error { return sqlite.CheckBackup(ctx, file) }

// Count returns the numbers of players and of daily results in a data file of any released format.
func Count(ctx context.Context, file string) (players, results int64, err error) {
	return sqlite.Count(ctx, file)
}

// IDOf returns the id of a data file, or zero if that cannot be read.
func IDOf(ctx context.Context, file string) ID { return sqlite.IDOf(ctx, file) }

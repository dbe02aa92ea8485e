package transfer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"clocksbot/store/internal/engines"
	"clocksbot/store/internal/postgres"
	"clocksbot/store/internal/sqldb"
	"clocksbot/store/internal/sqlite"
)

// Backup writes the store at from to a new data file of the same format, and leaves no file if it fails.
func Backup(ctx context.Context, from, file string, progress func(done, total int64)) error {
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
		return fmt.Errorf("%s exists already; a backup never overwrites", engines.Describe(file))
	}
	return sqlite.CheckNotRemoved(file)
}

func backupRows(ctx context.Context, from, file string, progress func(done, total int64)) error {
	if err := Copy(ctx, from, file, progress, func(*sqldb.Session) error { return nil }); err != nil {
		return err
	}
	return sqlite.LeaveWAL(ctx, file)
}

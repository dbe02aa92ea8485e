package sqlite

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// Backup has SQLite copy a data file into an empty one, and verifies that.
func Backup(ctx context.Context, from, file string, progress func(done, total int64)) error {
	source, err := findSourceFile(ctx, from, checkRoots)
	if err != nil {
		return fmt.Errorf("open %s: %w", Describe(from), err)
	}
	err = withConnection(ctx, source.dsn, func(db *sqldb.Session) error { return vacuumInto(db, file) })
	if err == nil {
		err = withConnection(ctx, dsnOf(file, "mode=rw&_pragma=journal_mode(DELETE)&_pragma=secure_delete(1)"), func(db *sqldb.Session) error {
			return finishBackup(db, progress)
		})
	}
	if err := errors.Join(Explain(err), source.checkUnchanged(), ctx.Err()); err != nil {
		return fmt.Errorf("back up %s: %w", Describe(from), err)
	}
	return nil
}

func vacuumInto(db *sqldb.Session, file string) error {
	format, err := schema.Version(db)
	if err != nil || format == 0 {
		return cmp.Or(err, schema.ErrNoData)
	}
	defer keepSyncing(file)()
	return db.Exec(`VACUUM INTO $1`, RealPath(file))
}

func withConnection(ctx context.Context, dsn string, work func(*sqldb.Session) error) error {
	db, err := sql.Open("sqlite", dsn)
	if err != nil {
		return err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return errors.Join(err, db.Close())
	}
	return errors.Join(work(sqldb.NewSession(ctx, conn)), conn.Close(), db.Close())
}

// finishBackup empties the transient tables of a copy, and verifies it.
func finishBackup(db *sqldb.Session, progress func(done, total int64)) error {
	present, err := schema.Present(db)
	for _, t := range schema.Tables() {
		if err == nil && t.Transient && slices.Contains(present, t.Name) {
			err = db.Exec(`DELETE FROM ` + t.Name)
		}
	}
	if err != nil {
		return err
	}
	if err := checkWhole(db); err != nil || progress == nil {
		return err
	}
	rows, err := schema.CountRows(db, slices.DeleteFunc(present, func(name string) bool { return name == "schema_version" }))
	progress(rows, rows)
	return err
}

// LeaveWAL turns off a file's write-ahead log, so that the file can be read in a read-only folder.
func LeaveWAL(ctx context.Context, file string) error {
	return withConnection(ctx, dsnOf(file, "mode=rw"), func(db *sqldb.Session) error { return db.Exec(`PRAGMA journal_mode = DELETE`) })
}

// PartialMark follows a file's name in the temporary name that it has while it is written.
const PartialMark = ".partial-"

// companions are the suffixes of the files that SQLite keeps beside a data file.
var companions = []string{"-wal", "-shm", "-journal"}

// CreatePartial creates an empty file beside path, which is to be renamed to path once it is complete.
func CreatePartial(path string) (string, error) {
	partial := path + PartialMark + rand.Text()[:8]
	if err := createFile(partial); err != nil {
		return "", fmt.Errorf("create %s: %w", Describe(path), errors.Unwrap(err))
	}
	return partial, nil
}

// Discard removes whatever is left of a partial file.
func Discard(partial string) {
	for _, suffix := range append([]string{""}, companions...) {
		_ = os.Remove(partial + suffix) // Most of these do not exist.
	}
}

// SyncFile waits until a file's contents are on disk.
func SyncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// keepSyncing writes a growing file to disk in small parts, until stop is called. Left to the end,
// all of a large file would be written at once, and the bot's own commits would wait behind it.
func keepSyncing(path string) (stop func()) {
	const every = 50 * time.Millisecond
	done := make(chan struct{})
	var syncing sync.WaitGroup
	syncing.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(every):
				_ = SyncFile(path) // The file is synced once more at the end, where a failure counts.
			}
		}
	})
	return func() {
		close(done)
		syncing.Wait()
	}
}

// Rename renames a file, and waits until the new name is on disk.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	// Windows and some file systems cannot sync a folder. SQLite ignores that failure too.
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

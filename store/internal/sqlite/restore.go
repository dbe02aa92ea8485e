package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"clocksbot/internal/owner"
	"clocksbot/store/internal/schema"
	"clocksbot/store/internal/sqldb"
)

// Restore has fill write a backup to a file beside the data file at path. It checks that file,
// and then renames it to path. It returns the name that the old data file now has, if there was one.
func Restore(ctx context.Context, path string, now time.Time, fill func(staged string) error) (kept string, err error) {
	if err := CheckPath(path); err != nil {
		return "", err
	}
	path = RealPath(path) // If the data file is a link, the link stays and its target is replaced.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file; name one, such as %s", Describe(path), filepath.Join(path, "clocks.db"))
	}
	if err := owner.MakeFolder(filepath.Dir(path), folderMode); err != nil {
		return "", fmt.Errorf("%w; %s", err, writableFix)
	}
	discardPartials(path)
	staged, err := CreatePartial(path)
	if err != nil {
		return "", fmt.Errorf("%w; %s", err, writableFix)
	}
	defer Discard(staged)
	if err := fill(staged); err != nil {
		return "", err
	}
	if err := CheckBackup(ctx, staged); err != nil {
		return "", fmt.Errorf("the backup cannot be used: %w", err)
	}
	if err := adopt(ctx, staged, IDOf(ctx, path)); err != nil {
		return "", err
	}
	if err := errors.Join(SyncFile(staged), owner.Of(path).Give(staged), ctx.Err()); err != nil {
		return "", err
	}
	if err := settle(ctx, path); err != nil {
		return "", fmt.Errorf("%s cannot be replaced: %w", Describe(path), err)
	}
	if kept, err = keepOld(path, now); err != nil {
		return "", err
	}
	return kept, Rename(staged, path)
}

// adopt readies a backup to replace a data file. If it has no id it takes that file's, so that the file's backups still expire.
func adopt(ctx context.Context, backup string, replaced ID) error {
	return withConnection(ctx, dsnOf(backup, "mode=rw"), func(db *sqldb.Session) error {
		if _, err := identifyAs(db, replaced); err != nil {
			return err
		}
		// A data file that an earlier restore kept still says that a bot is running on it, so the bot would trust its notes about Discord.
		tables, err := schema.Present(db)
		if err != nil || !slices.Contains(tables, "served_applications") {
			return err
		}
		return db.Exec(`DELETE FROM served_applications`)
	})
}

// CopyFile copies a backup into an empty file.
func CopyFile(ctx context.Context, backup, staged string) error {
	if hasJournal(backup) { // Some of its data is in another file, which only SQLite can merge.
		return Backup(ctx, backup, staged, nil)
	}
	file, err := os.Open(backup)
	if err != nil {
		return fmt.Errorf("open %s: %w", Describe(backup), errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }() // It was only read.
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name one backup in it", Describe(backup))
	}
	return CopyStream(file, staged)
}

// CopyStream copies a backup from a stream into an empty file.
func CopyStream(backup io.Reader, staged string) error {
	file, err := os.OpenFile(staged, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, backup)
	return errors.Join(err, file.Close())
}

// settle fails if any process has the data file open. Otherwise it merges the write-ahead
// log into the file, so that the file is whole by itself. A missing or damaged file passes.
func settle(ctx context.Context, path string) error {
	if isClaimed(path) {
		return ErrInUse
	}
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := errors.Join(CheckNotReadOnly(path), CheckWritable(path)); err != nil {
		return err
	}
	// Every connection to a file with a write-ahead log holds a shared lock for as long as it is open.
	err := withConnection(ctx, dsnOf(path, "mode=rw&_pragma=locking_mode(EXCLUSIVE)"), func(db *sqldb.Session) error {
		return db.ExecAll(nil, `BEGIN EXCLUSIVE`, `COMMIT`, `PRAGMA wal_checkpoint(TRUNCATE)`)
	})
	switch resultCode(err) {
	case sqlite3.SQLITE_BUSY:
		return ErrInUse
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return nil
	}
	return Explain(err)
}

// keepOld gives the data file a second name. Moving it instead would leave a
// moment with no data file, and after a crash there the bot would start an empty store.
func keepOld(path string, now time.Time) (kept string, err error) {
	first := path + ".before-restore-" + now.UTC().Format("2006-01-02T150405Z")
	name := first
	for n := 2; exists(name) || exists(name+"-wal"); n++ {
		name = fmt.Sprint(first, "-", n)
	}
	if exists(path) {
		if err := os.Link(path, name); err != nil {
			return "", fmt.Errorf("the old data file cannot be kept (%w); move it away yourself, and try again", err)
		}
		kept = name
	}
	// SQLite would apply a damaged or deleted file's log to the restored one.
	for _, suffix := range companions {
		if err := Rename(path+suffix, name+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// discardPartials removes what earlier restores left behind when they were killed.
func discardPartials(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // The restore does not depend on this.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(path)+PartialMark) {
			Discard(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

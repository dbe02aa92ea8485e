package backups

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"clocksbot/internal/owner"
	"clocksbot/internal/safe"
	"clocksbot/store"
)

const day = 24 * time.Hour

// TakeDaily takes the backup of now's date in UTC and returns its path, or "" if that backup exists already.
// It then removes the backups that have expired, even if it has failed, but never the newest one that is whole.
func (f Folder) TakeDaily(ctx context.Context, now time.Time) (string, error) {
	path, failure := f.takeIfDue(ctx, now)
	backups, err := f.own("")
	switch {
	case err != nil:
		return path, err
	case failure != nil:
		expired := slices.DeleteFunc(slices.Clone(backups), func(b Backup) bool { return !f.isOld(b, now) })
		return "", errors.Join(failure, removeExceptLastGood(ctx, backups, expired))
	case path == "":
		return "", removeExceptLastGood(ctx, backups, f.surplus(backups, now))
	}
	return path, remove(f.surplus(backups, now))
}

// takeIfDue is TakeDaily without the removal of any backup.
func (f Folder) takeIfDue(ctx context.Context, now time.Time) (string, error) {
	backups, err := f.own("")
	if err != nil || slices.ContainsFunc(backups, func(b Backup) bool { return b.isOf(kindDaily, now) }) {
		return "", err
	}
	if err := f.prepare(); err != nil {
		return "", err
	}
	if store.IDOf(ctx, f.DataFile) != f.Store {
		return "", errors.New("the data file is missing or corrupt, or another one has taken its place")
	}
	if err := f.checkRoom(ctx); err != nil {
		return "", err
	}
	path := f.pathOf(kindDaily, now)
	if err := store.Backup(ctx, f.DataFile, path, nil); err != nil {
		return "", err
	}
	return path, nil
}

// CheckStart refuses to begin a new, empty store beside backups, because the data file has then probably been lost.
func (f Folder) CheckStart(ctx context.Context) error {
	if backups, _ := f.List(); len(backups) == 0 || !store.IsBlank(ctx, f.DataFile) { // A folder that cannot be read is reported by the first backup.
		return nil
	}
	return fmt.Errorf("the data file %s is missing or empty, but there are backups in %s\n"+
		"Run `bot restore` to list them and put one back. To start with no data, move the backups to another folder first",
		store.Describe(f.DataFile), store.Describe(f.Path))
}

// TakeBeforeMigration backs up a data file that has an older format, and returns the backup's path.
// It replaces that day's earlier backups of the same data, so that a migration which fails
// at every restart does not fill the disk.
func (f Folder) TakeBeforeMigration(ctx context.Context, format int, now time.Time) (string, error) {
	if err := f.prepare(); err != nil {
		return "", err
	}
	earlier, err := f.own("")
	if err != nil {
		return "", err
	}
	kind := fmt.Sprint("format-", format)
	earlier = slices.DeleteFunc(earlier, func(b Backup) bool { return !b.isOf(kind, now) })
	path := f.pathOf(kind, now)
	for slices.ContainsFunc(earlier, func(b Backup) bool { return b.Path == path }) { // The bot was restarted within a second.
		now = now.Add(time.Second)
		path = f.pathOf(kind, now)
	}
	if err := store.Backup(ctx, f.DataFile, path, nil); err != nil {
		return "", err
	}
	same := digestOf(path)
	return path, remove(slices.DeleteFunc(earlier, func(b Backup) bool { return same == "" || digestOf(b.Path) != same }))
}

// digestOf returns a hash of a file, or "" if it cannot be read.
func digestOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // It was only read.
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return string(hash.Sum(nil))
}

// isOf reports whether a backup is of a kind, and has the same date in UTC as now.
func (b Backup) isOf(kind string, now time.Time) bool {
	return b.Kind == kind && b.Taken.Truncate(day).Equal(now.Truncate(day))
}

// prepare creates the folder, and clears it of unfinished backups.
func (f Folder) prepare() error {
	if err := owner.MakeFolder(f.Path, 0o700); err != nil {
		return err
	}
	partials, err := f.partials()
	return errors.Join(err, remove(partials))
}

// checkRoom requires room for the backup, and after that for the data file's log and for the file to grow by a tenth.
func (f Folder) checkRoom(ctx context.Context) error {
	data, err := os.Stat(f.DataFile)
	if err != nil {
		return err
	}
	usage, err := disk.UsageWithContext(ctx, f.Path)
	if err != nil {
		return err
	}
	const roomForLog = 8 << 20
	if needed := uint64(data.Size() + data.Size()/10 + roomForLog); usage.Free < needed {
		return fmt.Errorf("the backup would nearly fill the disk, which has %d MiB free and needs %d MiB; make room, or set CLOCKS_BACKUP_DIR", usage.Free>>20, needed>>20)
	}
	return nil
}

// isOld reports whether a backup has been kept for as many days as the operator allows.
func (f Folder) isOld(b Backup, now time.Time) bool {
	return now.Sub(b.Taken) >= time.Duration(f.Days)*day
}

// surplus chooses the backups to remove from a list that has the oldest first. Daily ones are
// counted, so that a long stop cannot make them all expire at once.
func (f Folder) surplus(backups []Backup, now time.Time) (expired []Backup) {
	var future, past []Backup
	for _, b := range backups {
		switch {
		case !b.IsDaily():
			if f.isOld(b, now) {
				expired = append(expired, b)
			}
		case b.Taken.Truncate(day).After(now):
			future = append(future, b)
		default:
			past = append(past, b)
		}
	}
	// Older releases dated backups by an unchecked clock. One from the future goes first, or it would displace a real one.
	dailies := slices.Concat(future, past)
	return append(expired, dailies[:max(0, len(dailies)-f.Days)]...)
}

// removeExceptLastGood removes the expired ones among a store's backups, apart from the newest that can be restored.
func removeExceptLastGood(ctx context.Context, all, expired []Backup) error {
	if len(expired) == 0 {
		return nil
	}
	for _, b := range slices.Backward(all) {
		if store.CheckBackup(ctx, b.Path) == nil {
			return remove(slices.DeleteFunc(expired, func(other Backup) bool { return other == b }))
		}
	}
	return nil
}

func remove(backups []Backup) (err error) {
	for _, b := range backups {
		err = errors.Join(err, os.Remove(b.Path))
	}
	return err
}

// Keep looks whether a backup is due, at once and then on every hour, until ctx ends.
// A failure is only logged, since the bot works without backups. While checkedNow fails, no backup is removed.
func (f Folder) Keep(ctx context.Context, log *slog.Logger, checkedNow func(context.Context) (time.Time, error)) {
	for {
		take := f.TakeDaily
		now, wrongClock := checkedNow(ctx)
		if wrongClock != nil {
			take = f.takeIfDue
		}
		err := safe.Do(func() error {
			path, err := take(ctx, now)
			if path != "" {
				log.Info("took the daily backup", "file", store.Describe(path))
			}
			return err
		})
		if err != nil && ctx.Err() == nil {
			log.Warn("the daily backup did not finish, and is tried again within an hour", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(now.Truncate(time.Hour).Add(time.Hour).Sub(now)):
		}
	}
}

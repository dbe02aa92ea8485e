package backups

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"clocksbot/store"
)

const (
	day = 24 * time.Hour
	// spareRoom is the space that a daily backup must leave free, so that the bot can go on saving games.
	spareRoom = 256 << 20
)

// TakeDaily takes the backup of now's date in UTC and returns its path, or "" if that backup exists already.
// Only once it exists are the backups that have expired removed.
func (f Folder) TakeDaily(ctx context.Context, now time.Time) (path string, err error) {
	backups, err := f.List()
	if err != nil {
		return "", err
	}
	if !slices.ContainsFunc(backups, func(b Backup) bool { return b.isOf(kindDaily, now) }) {
		if err := f.prepare(); err != nil {
			return "", err
		}
		if err := f.checkRoom(ctx); err != nil {
			return "", err
		}
		path = f.pathOf(kindDaily, now)
		if err := store.Backup(ctx, f.DataFile, path, nil); err != nil {
			return "", err
		}
		backups = append(backups, Backup{Path: path, Taken: now, Kind: kindDaily})
	}
	return path, remove(f.expired(backups, now))
}

// TakeBeforeMigration backs up a data file that has an older format, and returns the backup's path.
// It replaces that day's earlier backups of the same format, so that a migration which fails
// at every restart does not fill the disk.
func (f Folder) TakeBeforeMigration(ctx context.Context, format int, now time.Time) (string, error) {
	if err := f.prepare(); err != nil {
		return "", err
	}
	earlier, err := f.List()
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
	return path, remove(earlier)
}

// isOf reports whether a backup is of a kind, and has the same date in UTC as now.
func (b Backup) isOf(kind string, now time.Time) bool {
	return b.Kind == kind && b.Taken.Truncate(day).Equal(now.Truncate(day))
}

// prepare creates the folder, and clears it of unfinished backups.
func (f Folder) prepare() error {
	if err := os.MkdirAll(f.Path, 0o700); err != nil {
		return err
	}
	partials, err := f.partials()
	return errors.Join(err, remove(partials))
}

func (f Folder) checkRoom(ctx context.Context) error {
	data, err := os.Stat(f.DataFile)
	if err != nil {
		return err
	}
	usage, err := disk.UsageWithContext(ctx, f.Path)
	if err != nil {
		return err
	}
	if needed := uint64(data.Size()) + spareRoom; usage.Free < needed {
		return fmt.Errorf("the backup would nearly fill the disk, which has %d MiB free and needs %d MiB; make room, or set CLOCKS_BACKUP_DIR", usage.Free>>20, needed>>20)
	}
	return nil
}

// expired chooses the backups to remove from a list that has the oldest first. Daily ones are
// counted, so that a long stop or a wrong clock cannot make them all expire at once.
func (f Folder) expired(backups []Backup, now time.Time) (expired []Backup) {
	var future, past []Backup
	for _, b := range backups {
		switch {
		case !b.IsDaily():
			if now.Sub(b.Taken) >= time.Duration(f.Days)*day {
				expired = append(expired, b)
			}
		case b.Taken.Truncate(day).After(now):
			future = append(future, b)
		default:
			past = append(past, b)
		}
	}
	// A backup from a time when the clock was ahead goes first, or it would stay the newest for good.
	dailies := slices.Concat(future, past)
	return append(expired, dailies[:max(0, len(dailies)-f.Days)]...)
}

func remove(backups []Backup) (err error) {
	for _, b := range backups {
		err = errors.Join(err, os.Remove(b.Path))
	}
	return err
}

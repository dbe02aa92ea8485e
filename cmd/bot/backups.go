package main

import (
	"cmp"
	"context"
	"log/slog"
	"math"
	"path/filepath"
	"time"

	"clocksbot/internal/app/backups"
	"clocksbot/internal/safe"
	"clocksbot/store"
)

// backupDays is how many daily backups the bot keeps. It is 0 if it takes none.
func (s settings) backupDays() int {
	if !store.IsFile(s.store) {
		return 0
	}
	return s.backups
}

func (s settings) backupFolder(id store.ID) backups.Folder {
	path := cmp.Or(s.backupDir, filepath.Join(filepath.Dir(s.store), "backups"))
	return backups.Folder{Path: path, DataFile: s.store, Store: id, Days: s.backupDays()}
}

// openStore opens the store, and backs up a data file before it is migrated.
func openStore(ctx context.Context, s settings, log *slog.Logger) (*store.Store, error) {
	if err := s.backupFolder(0).CheckStart(ctx); err != nil {
		return nil, setupErrorf("%w", err)
	}
	return store.OpenWith(ctx, s.store, func(id store.ID, format int) error {
		if s.backupDays() == 0 {
			return nil
		}
		log.Info("backing up the data file before migrating it", "format", format)
		path, err := s.backupFolder(id).TakeBeforeMigration(ctx, format, time.Now())
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return setupErrorf("it was not migrated, because the backup before the migration failed: %w\n"+
				"Make room, or set CLOCKS_BACKUP_DIR to a folder that the bot may write to. To go on without a backup, set CLOCKS_BACKUPS=0", err)
		}
		log.Info("backed up the old format; restore this file to go back", "file", store.Describe(path))
		return nil
	})
}

// backUpDaily looks whether a backup is due, at once and then on every hour, until ctx ends.
// A failure is only logged, since the bot works without backups.
func (c core) backUpDaily(ctx context.Context, s settings) error {
	for s.backupDays() > 0 {
		err := safe.Do(func() error {
			path, err := s.backupFolder(c.store.ID()).TakeDaily(ctx, c.now())
			if path != "" {
				c.log.Info("took the daily backup", "file", store.Describe(path))
			}
			return err
		})
		if err != nil && ctx.Err() == nil {
			c.log.Warn("the daily backup did not finish, and is tried again within an hour", "error", err)
		}
		now := c.now()
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(now.Truncate(time.Hour).Add(time.Hour).Sub(now)):
		}
	}
	return nil
}

// backupAge returns the seconds since a folder's newest backup of its own, or infinity if it has none.
func backupAge(folder backups.Folder, now time.Time) float64 {
	newest, found, _ := folder.Newest() // A folder that cannot be read has no backup to offer.
	if !found {
		return math.Inf(1)
	}
	return now.Sub(newest.Taken).Seconds()
}

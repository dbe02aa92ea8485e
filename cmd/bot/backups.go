package main

import (
	"cmp"
	"context"
	"log/slog"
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

func (s settings) backupFolder() backups.Folder {
	return backups.Folder{Path: cmp.Or(s.backupDir, filepath.Join(filepath.Dir(s.store), "backups")), DataFile: s.store, Days: s.backupDays()}
}

// openStore opens the store, and backs up a data file before it is migrated.
func openStore(ctx context.Context, s settings, log *slog.Logger) (*store.Store, error) {
	return store.OpenWith(ctx, s.store, func(format int) error {
		if s.backupDays() == 0 {
			return nil
		}
		log.Info("backing up the data file before migrating it", "format", format)
		path, err := s.backupFolder().TakeBeforeMigration(ctx, format, time.Now())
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
			path, err := s.backupFolder().TakeDaily(ctx, c.now())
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

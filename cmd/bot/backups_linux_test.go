package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
)

// newFileSite has a data file in its own folder, whichever kind of store is under test.
func newFileSite(t *testing.T) *site {
	t.Helper()
	s := newSite(t)
	s.store = filepath.Join(s.folder, defaultStore)
	return s
}

func (s *site) restore(file ...string) outcome {
	s.t.Helper()
	return s.launch(append([]string{"restore"}, file...)).wait()
}

func TestAnUpgradeCanBeUndone(t *testing.T) {
	for _, name := range []string{"format1.db", "format9.db"} {
		t.Run(name, func(t *testing.T) {
			s := newFileSite(t)
			placeReleased(t, name, s.store)
			before := storetest.Dump(t, s.store)
			bot := s.start()
			old, daily := bot.await(`backed up the old format.* file=(\S+)`), bot.await(`took the daily backup.* file=(\S+)`)
			s.restore().expect(t, exitOK, old, daily, "before a migration")
			s.restore(old).expect(t, exitFailure, "has it open")
			bottest.Says(t, s.press(alice, s.run(alice, "clocks play", sample), "4", "5", "8", "9"), "Solved at par")
			bot.kill()
			s.restore(old).expect(t, exitOK, "is kept as")
			after := storetest.Dump(t, s.store)
			before["leases"] = after["leases"] // These rows belong to a running process, and are not backed up.
			if diff := cmp.Diff(before, after); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestWithoutItsBackupAStoreIsNotMigrated(t *testing.T) {
	s := newFileSite(t)
	placeReleased(t, "format9.db", s.store)
	before := storetest.Dump(t, s.store)
	check(t, os.WriteFile(filepath.Join(s.folder, "file"), nil, 0o600))
	s.launch(nil, "CLOCKS_BACKUP_DIR=file/backups").wait().expect(t, exitSetup, "was not migrated", "not a directory", "CLOCKS_BACKUPS=0")
	if diff := cmp.Diff(before, storetest.Dump(t, s.store)); diff != "" {
		t.Error(diff)
	}
	s.start("CLOCKS_BACKUPS=0").terminate().expect(t, exitOK)
	s.restore().expect(t, exitOK, "no automatic backups")

	s.start("CLOCKS_BACKUP_DIR=file/backups").await("WARN.*the daily backup did not finish")
	bottest.Says(t, s.press(alice, s.run(alice, "clocks play", sample), "4"), "Score 1")
}

func TestRootRestoresAFileThatTheBotsUserCanOpen(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can give a file to another user")
	}
	s, backup := newUnprivilegedSite(t), storetest.File(t)
	placeReleased(t, "format1.db", backup)
	botsUser := s.attributes.Credential
	for _, prepare := range []func() error{
		func() error { return nil }, // There is no data folder yet.
		func() error { return nil }, // The data file is the bot's.
		func() error { return os.Chown(s.store, 0, 0) },
	} {
		check(t, prepare())
		s.attributes.Credential = nil
		s.restore(backup).expect(t, exitOK)
		s.attributes.Credential = botsUser
		bot := s.start()
		bottest.Says(t, s.run(alice, "clocks stats"), "79 points")
		bot.terminate().expect(t, exitOK)
	}
}

// With DynamicUser, systemd makes the working folder a symbolic link.
func TestHealthFindsABotWhoseFolderHasAnotherName(t *testing.T) {
	s := newFileSite(t)
	link := filepath.Join(t.TempDir(), "link")
	check(t, os.Symlink(s.folder, link))
	s.start("CLOCKS_STORE="+defaultStore, "PWD="+link).await("answering bot health")
	s.launch([]string{"health"}, "CLOCKS_STORE="+defaultStore).wait().expect(t, exitOK, "ready")
}

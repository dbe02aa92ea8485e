package main

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/app/config"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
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

func TestABotWhoseDataFileIsLostAcceptsNothingAndIsRestoredOnlyOnceItStops(t *testing.T) {
	for name, lose := range map[string]func(path string) error{
		"removed":                 os.Remove,
		"emptied":                 func(path string) error { return os.Truncate(path, 0) },
		"removed with its folder": func(path string) error { return os.RemoveAll(filepath.Dir(path)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFileSite(t)
			const folder, metrics = "CLOCKS_BACKUP_DIR=elsewhere", "CLOCKS_METRICS_ADDR=127.0.0.1:0"
			placeReleased(t, "format15.db", s.store)
			bot := s.start(folder, metrics)
			backup := bot.await(`took the daily backup.* file=(\S+)`)
			bot.await("answering bot health")
			address := bot.url("CLOCKS_METRICS_ADDR")
			get(t, address+"/metrics").expect(t, http.StatusOK, "\nclocks_backup_age_seconds ", "!clocks_backup_age_seconds +Inf")
			game := s.run(alice, "clocks play", sample)

			check(t, lose(s.store))
			if answer := s.Press(alice, game, "4").Send().Await(0); answer.Update != nil {
				t.Errorf("the press was accepted: %+v", answer.Update)
			}
			get(t, address+"/readyz").expect(t, http.StatusServiceUnavailable, "store")
			s.launch([]string{"restore", backup}, metrics).wait().expect(t, exitFailure, "has it open")
			if name == "removed" {
				s.restore(backup).expect(t, exitFailure, "has it open")
				for _, args := range [][]string{{"copy", "--to", s.store}, {"backup", s.store}} {
					s.launch(args, "CLOCKS_STORE="+backup).wait().expect(t, exitFailure, "has it open")
				}
			}

			bot.kill()
			s.launch(nil, folder).wait().expect(t, exitSetup, "missing or empty", "bot restore")
			s.restore(backup).expect(t, exitOK)
			s.start(folder)
			bottest.Says(t, s.run(alice, "clocks stats"), "points")
		})
	}
}

func TestWhatRootWritesStaysWithTheBotsUser(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can give a file to another user")
	}
	s, source := newUnprivilegedSite(t), storetest.File(t)
	placeReleased(t, "format15.db", source)
	botsUser, dotenv := s.attributes.Credential, filepath.Join(s.folder, config.DotenvPath)
	s.attributes.Credential = nil
	s.launch([]string{"copy", "--to", s.store}, "CLOCKS_STORE="+source).wait().expect(t, exitOK)
	s.attributes.Credential = botsUser

	user, group := int(botsUser.Uid), int(botsUser.Gid)
	for _, before := range []struct {
		user, group int
		mode        os.FileMode
	}{{user, group, 0o600}, {0, group, 0o640}, {0, 0, 0o644}} {
		for _, change := range []func() error{
			func() error { return config.SaveToken(dotenv, discordtest.Token) },
			func() error {
				_, err := config.MakePrivate(dotenv)
				return err
			},
		} {
			check(t, os.WriteFile(dotenv, []byte(tokenLine), 0o600))
			check(t, errors.Join(os.Chown(dotenv, before.user, before.group), os.Chmod(dotenv, before.mode), change()))
			if info, err := os.Stat(dotenv); err != nil || info.Mode().Perm()&0o007 != 0 {
				t.Errorf("from %+v, everybody may read .env: %v", before, err)
			}
			s.start("DISCORD_TOKEN=").terminate().expect(t, exitOK, "!created a new")
		}
	}
}

func TestABackupThatTheShellWritesIsPrivate(t *testing.T) {
	source := storetest.File(t)
	placeReleased(t, "format15.db", source)
	file, err := os.Create(filepath.Join(t.TempDir(), "clocks.bak"))
	check(t, err)
	check(t, file.Chmod(0o644))
	getenv := func(name string) string { return map[string]string{"CLOCKS_STORE": source}[name] }
	code := run(t.Context(), config.Process{Args: []string{"backup", "-"}, Getenv: getenv, Stdin: nil, Stdout: file, Stderr: io.Discard})
	info, err := file.Stat()
	check(t, errors.Join(err, file.Close()))
	if code != exitOK || info.Mode().Perm() != config.PrivateMode {
		t.Errorf("exit code %d, and mode %v", code, info.Mode())
	}
}

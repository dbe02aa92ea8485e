package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/app/config"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

var releasedFiles = []string{"format1.db", "format9.db", "format15.db", "format21.db"}

func readAll(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

// placeReleased writes a data file of a released format to a path.
func placeReleased(t *testing.T, name, path string) {
	t.Helper()
	data, err := os.ReadFile("../../store/testdata/" + name)
	check(t, err)
	check(t, os.MkdirAll(filepath.Dir(path), 0o750))
	check(t, os.WriteFile(path, data, 0o600))
}

func TestABackupPassesThroughStandardOutputAndInput(t *testing.T) {
	source, temporary := storetest.File(t), t.TempDir()
	placeReleased(t, "format9.db", source)
	inFolderWith(t, "")
	t.Setenv("TMPDIR", temporary)
	sent := runWith(t, map[string]string{"CLOCKS_STORE": source}, "", "backup", "-")
	if left, _ := os.ReadDir(temporary); sent.code != exitOK || len(left) > 0 {
		t.Fatalf("it left %v, and said: %s", left, sent.stderr)
	}
	runWith(t, nil, sent.stdout[:len(sent.stdout)-1], "restore", "-").expect(t, exitFailure, "nothing was restored", "cut off")
	runWith(t, nil, sent.stdout, "restore", "-").expect(t, exitOK, "restored it to", "!is kept")
	runWith(t, nil, sent.stdout, "restore", "-").expect(t, exitOK, "is kept as")
	if diff := cmp.Diff(storetest.Dump(t, source)["games"], storetest.Dump(t, "data/clocks.db")["games"]); diff != "" {
		t.Error(diff)
	}
}

func TestRestoreNamesAMistakeAndCreatesNoStore(t *testing.T) {
	inFolderWith(t, "")
	runWith(t, nil, "", "restore").expect(t, exitOK, "no automatic backups")
	if _, err := os.Stat("data"); err == nil {
		t.Error("listing made a data folder")
	}
	runWith(t, nil, "", "restore", "a.db", "b.db").expect(t, exitSetup, "one backup")
	runWith(t, nil, "", "restore", "missing.db").expect(t, exitFailure, "missing.db")
	runWith(t, nil, "", "restore", ".").expect(t, exitFailure, "is a folder")
	runWith(t, nil, "", "restore", "postgres://bot:hunter2@db/clocks").expect(t, exitFailure, "!hunter2")
	runWith(t, map[string]string{"CLOCKS_STORE": "~/clocks.db"}, "", "restore", "-").expect(t, exitSetup, "not expanded")
	runWith(t, map[string]string{"CLOCKS_STORE": "postgres://db/clocks", "CLOCKS_BACKUPS": "3"}, "", "restore", "-").expect(t, exitSetup, "bot copy", "no effect")
	for _, folder := range []string{"~/backups", "$HOME/backups", "s3://bucket"} {
		runWith(t, map[string]string{"CLOCKS_BACKUP_DIR": folder}, "", "restore").expect(t, exitSetup, "CLOCKS_BACKUP_DIR is not valid")
	}
	if files, _ := os.ReadDir("data"); len(files) > 0 {
		t.Errorf("it left %v", files)
	}
}

func TestDeletedDataStaysInBackupsOnlyWhereTheBotTakesThem(t *testing.T) {
	for dotenv, want := range map[string]int{"": 7, "CLOCKS_BACKUPS=30": 30, "CLOCKS_BACKUPS=0": 0, "CLOCKS_STORE=postgres://db/clocks": 0} {
		inFolderWith(t, dotenv)
		if s, err := config.Load(func(string) string { return "" }); err != nil || s.Backups != want {
			t.Errorf("%q gives %d days, %v", dotenv, s.Backups, err)
		}
	}
}

func TestRestoreListsEveryBackupInTheFolderWithWhatItHolds(t *testing.T) {
	folder := t.TempDir()
	names := []string{
		"clocks-2026-06-01T000000Z-format-1-0123abcd.db", "clocks-2026-06-02T000000Z-format-9-0123abcd.db", "clocks-2026-06-03T000000Z-daily-id0123abcd.db",
	}
	for i, name := range names {
		placeReleased(t, releasedFiles[i], filepath.Join(folder, name))
	}
	check(t, os.WriteFile(filepath.Join(folder, "clocks-2026-06-04T000000Z-daily-id0123abcd.db"), []byte("noise"), 0o600))
	inFolderWith(t, "CLOCKS_BACKUP_DIR="+folder)
	listing := runWith(t, nil, "", "restore")
	listing.expect(t, exitOK, append(names, "unreadable")...)
	for i, name := range names {
		runWith(t, nil, "", "restore", filepath.Join(folder, name)).expect(t, exitOK)
		rows := storetest.Dump(t, "data/clocks.db")
		row := fmt.Sprintf(`2026-06-0%d 00:00 \D+ %d +%d `, i+1, len(rows["players"]), len(rows["results"])+len(rows["wild_results"]))
		if !regexp.MustCompile(row).MatchString(listing.stdout) {
			t.Errorf("want %q in:\n%s", row, listing.stdout)
		}
	}
}

func TestTheDoctorReportsOldBackupsAndALostDataFile(t *testing.T) {
	inFolderWith(t, "")
	data := storetest.Open(t, "data/clocks.db")
	folder := config.Settings{Store: defaultStore, Backups: 7}.BackupFolder(data.ID())
	for _, hours := range []time.Duration{49, 1} {
		_, err := folder.TakeDaily(t.Context(), time.Now().Add(-hours*time.Hour))
		check(t, err)
		if got := runWith(t, nil, "", "doctor"); strings.Contains(got.stdout, "over two days old") != (hours > 48) {
			t.Errorf("with a backup from %d hours ago:\n%s", hours, got.stdout)
		}
	}
	check(t, errors.Join(data.Close(), os.Truncate("data/clocks.db", 0)))
	runWith(t, nil, "", "doctor").expect(t, exitFailure, "PROBLEM  store", "bot restore")
}

func TestAFolderNamedDotenvIsNamedAndPassedOver(t *testing.T) {
	n := newNewcomer(t)
	check(t, os.Mkdir(config.DotenvPath, 0o700))
	runWith(t, nil, "", "restore").expect(t, exitOK, ".env is a folder", "no automatic backups")
	runWith(t, nil, "").expect(t, exitSetup, ".env is a folder", "DISCORD_TOKEN is not set")
	n.setup(discordtest.Token).expect(t, exitSetup, "Rename or remove the folder")
}

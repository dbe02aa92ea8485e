package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/testing/storetest"
)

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
	if diff := cmp.Diff(storetest.Dump(t, source)["games"], storetest.Dump(t, defaultStore)["games"]); diff != "" {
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
		if s, err := loadSettings(func(string) string { return "" }); err != nil || s.backupDays() != want {
			t.Errorf("%q gives %d days, %v", dotenv, s.backupDays(), err)
		}
	}
}

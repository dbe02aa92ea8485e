package store_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

var restoredAt = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

func expectRows(t *testing.T, path string, want map[string][]storetest.Row) {
	t.Helper()
	if diff := cmp.Diff(want, storetest.Dump(t, path)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", path, diff)
	}
}

// crashed returns a data file whose last write is only in its log, as after a kill, and the rows that it holds.
func crashed(t *testing.T) (string, map[string][]storetest.Row) {
	t.Helper()
	live, path := fixture(t), storetest.File(t)
	createGame(t, storetest.Open(t, live), 77)
	for _, suffix := range []string{"", "-wal"} {
		check(t, os.WriteFile(path+suffix, readFile(t, live+suffix), 0o600))
	}
	return path, storetest.Dump(t, live)
}

func TestABackupOfEveryReleasedFormatIsRestoredAsItIs(t *testing.T) {
	t.Parallel()
	path := fixture(t)
	for _, name := range releasedFormats(t) {
		backup, old := storetest.File(t), storetest.Dump(t, path)
		check(t, store.Backup(t.Context(), released(t, name), backup, nil))
		kept, err := store.Restore(t.Context(), backup, path, restoredAt)
		check(t, err)
		expectRows(t, kept, old)
		expectRows(t, path, storetest.Dump(t, backup))
		check(t, storetest.Open(t, path).Close())
	}
	if kept, _ := filepath.Glob(path + ".before-restore-*"); len(kept) != len(releasedFormats(t)) {
		t.Errorf("restores within one second kept %v", kept)
	}
}

func TestABadBackupIsRefusedWithItsCauseAndNothingChanges(t *testing.T) {
	t.Parallel()
	path := fixture(t)
	good := readFile(t, path)
	after := func(start []byte, statements string) []byte {
		file := storetest.File(t)
		check(t, os.WriteFile(file, start, 0o600))
		storetest.Exec(t, storetest.Connect(t, file), statements)
		return readFile(t, file)
	}
	damaged := slices.Clone(good)
	clear(damaged[len(damaged)/8192*4096:][:4096])
	for _, tc := range []struct {
		backup []byte
		cause  string
	}{
		{nil, "it is empty"},
		{good[:20], "not a data file"},
		{good[:8192], "cut off"},
		{good[:len(good)-1], "cut off"},
		{damaged, "damaged"},
		{bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n")), "damaged"},
		{[]byte("\x1f\x8b\x08"), "unpack it"},
		{after(nil, "CREATE TABLE notes (body TEXT)"), "other program's"},
		{after(nil, "CREATE TABLE schema_version (version INT); INSERT INTO schema_version VALUES (500)"), "other program's"},
		{after(good, "UPDATE schema_version SET version = version + 1"), "newer version"},
	} {
		_, err := store.RestoreFrom(t.Context(), bytes.NewReader(tc.backup), path, restoredAt)
		expectError(t, err, tc.cause)
		if files, _ := filepath.Glob(path + "*"); len(files) != 1 || !bytes.Equal(readFile(t, path), good) {
			t.Fatalf("after %q the folder holds %v, or the data file has changed", tc.cause, files)
		}
	}
}

func TestWritesThatAreOnlyInTheLogAreKeptAndRestored(t *testing.T) {
	t.Parallel()
	path, rows := crashed(t)
	backup := released(t, "format1.db")
	kept, err := store.Restore(t.Context(), backup, path, restoredAt)
	check(t, err)
	expectRows(t, kept, rows)
	expectRows(t, path, storetest.Dump(t, backup))

	backup, rows = crashed(t)
	_, err = store.Restore(t.Context(), backup, path, restoredAt)
	check(t, err)
	if got := storetest.Dump(t, path); !cmp.Equal(got["games"], rows["games"]) {
		t.Errorf("the restored games are %v", got["games"])
	}
}

func TestADamagedOrMissingDataFileIsReplacedWithoutItsLog(t *testing.T) {
	t.Parallel()
	backup := released(t, "format9.db")
	for _, harm := range []func(path string) error{
		os.Remove,
		func(path string) error { return os.Truncate(path, 5000) },
		func(path string) error { return os.WriteFile(path, bytes.Repeat([]byte("noise"), 9000), 0o600) },
	} {
		path, _ := crashed(t)
		check(t, harm(path))
		_, err := store.Restore(t.Context(), backup, path, restoredAt)
		check(t, err)
		expectRows(t, path, storetest.Dump(t, backup))
	}
}

func TestACopyOfADataFileIsDoubtedLikeABackupOnceItIsRestored(t *testing.T) {
	t.Parallel()
	copied, path := fixture(t), storetest.File(t)
	s := storetest.Open(t, copied)
	check(t, s.NoteServed(t.Context(), 1))
	storetest.Exec(t, storetest.Connect(t, copied), "UPDATE servers SET restored = 0; PRAGMA wal_checkpoint")
	_, err := store.RestoreFrom(t.Context(), bytes.NewReader(readFile(t, copied)), path, restoredAt)
	check(t, err)
	check(t, storetest.Open(t, path).NoteServed(t.Context(), 1))
	if server := storetest.Dump(t, path)["servers"][0]; server["restored"] != "1" {
		t.Errorf("got %v", server)
	}
}

func TestARestoreReplacesTheTargetOfALink(t *testing.T) {
	t.Parallel()
	target, link, backup := fixture(t), storetest.File(t), released(t, "format1.db")
	check(t, os.Symlink(target, link))
	_, err := store.Restore(t.Context(), backup, link, restoredAt)
	check(t, err)
	expectRows(t, target, storetest.Dump(t, backup))
}

func TestAStoreKeepsItsFormatIfTheCallBeforeItsMigrationFails(t *testing.T) {
	t.Parallel()
	path, refusal := released(t, "format9.db"), errors.New("not now")
	before := storetest.Dump(t, path)
	var formats []int
	refuse := func(_ store.ID, format int) error {
		formats = append(formats, format)
		return refusal
	}
	if _, err := store.OpenWith(t.Context(), path, refuse); !errors.Is(err, refusal) {
		t.Fatal(err)
	}
	expectRows(t, path, before)
	for _, current := range []string{fixture(t), storetest.Location(t)} {
		s, err := store.OpenWith(t.Context(), current, refuse)
		check(t, err)
		check(t, s.Close())
	}
	if !slices.Equal(formats, []int{9}) {
		t.Errorf("it was called with %v", formats)
	}
}

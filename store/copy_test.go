package store_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

func ignore(int64, int64) {}

func TestACopyThereAndBackLosesNothing(t *testing.T) {
	t.Parallel()
	original, there, back := fixture(t), storetest.Location(t), storetest.File(t)
	check(t, storetest.Open(t, there).Close()) // The bot may have started on it.
	var done, total int64
	check(t, store.Copy(t.Context(), original, there, func(d, of int64) { done, total = d, of }))
	check(t, store.Copy(t.Context(), there, back, ignore))

	want := storetest.Dump(t, original)
	want["leases"] = nil
	for _, location := range []string{there, back} {
		if diff := cmp.Diff(want, storetest.Dump(t, location)); diff != "" {
			t.Error(diff)
		}
	}
	if done == 0 || done != total {
		t.Errorf("progress ended at %d of %d", done, total)
	}
}

func TestATargetWithDataIsRefusedUntouched(t *testing.T) {
	t.Parallel()
	target := storetest.Location(t)
	check(t, storetest.Open(t, target).RememberMember(t.Context(), 1, alice))
	before := storetest.Dump(t, target)
	expectError(t, store.Copy(t.Context(), fixture(t), target, ignore), "already holds data")
	expectError(t, store.Copy(t.Context(), target, target, ignore), "already holds data")
	if diff := cmp.Diff(before, storetest.Dump(t, target)); diff != "" {
		t.Error(diff)
	}
}

func TestAnInterruptedCopyLeavesItsTargetEmpty(t *testing.T) {
	t.Parallel()
	target := storetest.Location(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if err := store.Copy(ctx, fixture(t), target, func(int64, int64) { interrupt() }); err == nil {
		t.Error("the copy succeeded")
	}
	check(t, store.Copy(t.Context(), fixture(t), target, ignore))
}

func TestABackupIsOneMomentOfALiveStore(t *testing.T) {
	t.Parallel()
	live, file := storetest.Location(t), storetest.File(t)
	s := storetest.Open(t, live)
	g := createGame(t, s, 1)
	presses := game.ID(0)
	check(t, store.Backup(t.Context(), live, file, func(int64, int64) { // Games are saved while the copy moves from one table to the next.
		presses++
		_, err := press(t.Context(), s, g.ID, presses)
		check(t, err)
	}))
	tables := storetest.Dump(t, file)
	if presses == 0 || tables["games"][0]["log"] != "" || len(tables["steps"]) != 0 {
		t.Errorf("after %d presses the backup holds %v", presses, tables)
	}
	if files, _ := os.ReadDir(filepath.Dir(file)); len(files) != 1 {
		t.Errorf("the backup is not one file: %v", files)
	}
}

func TestABackupNeverOverwritesAndLeavesNothingIfItFails(t *testing.T) {
	t.Parallel()
	existing, missing, target := fixture(t), storetest.File(t), storetest.File(t)
	before := readFile(t, existing)
	expectError(t, store.Backup(t.Context(), fixture(t), existing, ignore), "never overwrites")
	if !bytes.Equal(before, readFile(t, existing)) {
		t.Error("the file was changed")
	}
	expectError(t, store.Backup(t.Context(), missing, target, ignore), "no data file")
	for _, path := range []string{missing, target} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s was left behind", path)
		}
	}
}

func TestEveryReleasedFormatIsBackedUpAndRestoredAndLeftAsItWas(t *testing.T) {
	t.Parallel()
	for _, name := range releasedFormats(t) {
		source, backup, migrated := released(t, name), storetest.File(t), released(t, name)
		check(t, storetest.Open(t, migrated).Close())
		before := readFile(t, source)
		check(t, store.Backup(t.Context(), source, backup, nil))
		if files, _ := os.ReadDir(filepath.Dir(source)); len(files) != 1 || !bytes.Equal(before, readFile(t, source)) {
			t.Errorf("%s was changed, or has company: %v", name, files)
		}
		expectSameData(t, source, backup)

		fresh, started := storetest.Location(t), storetest.Location(t)
		check(t, storetest.Open(t, started).Close())
		for _, target := range []string{fresh, started} {
			check(t, store.Copy(t.Context(), backup, target, nil))
			expectSameData(t, migrated, target)
		}
	}
}

func expectSameData(t *testing.T, original, copied string) {
	t.Helper()
	want := storetest.Dump(t, original)
	want["leases"] = nil
	if diff := cmp.Diff(want, storetest.Dump(t, copied)); diff != "" {
		t.Error(diff)
	}
}

func TestAFileThatChangesWhileItIsReadAsIdleIsNotCopied(t *testing.T) {
	t.Parallel()
	source := fixture(t)
	err := store.Copy(t.Context(), source, storetest.Location(t), func(int64, int64) { check(t, os.Chtimes(source, noon, noon)) })
	expectError(t, err, "changed meanwhile")
}

package backups_test

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"clocksbot/internal/app/backups"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// june returns an hour of a day in June 2026.
func june(day, hour int) time.Time { return time.Date(2026, 6, day, hour, 0, 0, 0, time.UTC) }

func newFolder(t *testing.T, days int) backups.Folder {
	t.Helper()
	path := storetest.File(t)
	data := storetest.Open(t, path)
	check(t, data.Close())
	return backups.Folder{Path: filepath.Join(filepath.Dir(path), "backups"), DataFile: path, Store: data.ID(), Days: days}
}

func takeDaily(t *testing.T, f backups.Folder, times ...time.Time) (path string) {
	t.Helper()
	for _, now := range times {
		var err error
		path, err = f.TakeDaily(t.Context(), now)
		check(t, err)
	}
	return path
}

// expect compares the backups with a list of their days and kinds.
func expect(t *testing.T, f backups.Folder, want string) {
	t.Helper()
	all, err := f.List()
	check(t, err)
	var got []string
	for _, b := range all {
		got = append(got, b.Taken.Format("2 ")+b.Kind)
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("the backups are %q, want %q", got, want)
	}
}

func TestOneBackupIsTakenEachDayAndTheNewestAreKept(t *testing.T) {
	t.Parallel()
	f := newFolder(t, 3)
	takeDaily(t, f, june(1, 9), june(1, 23), june(2, 0), june(2, 1).In(time.FixedZone("west", -8*3600)))
	expect(t, f, "1 daily, 2 daily")
	takeDaily(t, f, june(3, 0), june(4, 0))
	expect(t, f, "2 daily, 3 daily, 4 daily")
	takeDaily(t, f, june(30, 0)) // The bot was stopped, or its clock is ahead.
	expect(t, f, "3 daily, 4 daily, 30 daily")
	takeDaily(t, f, june(5, 0))
	expect(t, f, "3 daily, 4 daily, 5 daily")
}

func TestABackupBeforeAMigrationIsKeptForAsManyDays(t *testing.T) {
	t.Parallel()
	f := newFolder(t, 2)
	for _, format := range []int{9, 9, 9, 10} {
		_, err := f.TakeBeforeMigration(t.Context(), format, june(1, 12))
		check(t, err)
	}
	takeDaily(t, f, june(1, 13), june(2, 0), june(3, 11))
	expect(t, f, "1 format-10, 1 format-9, 2 daily, 3 daily")
	takeDaily(t, f, june(3, 12))
	expect(t, f, "2 daily, 3 daily")
}

func TestABackupBeforeAMigrationReplacesOnlyOneOfTheSameData(t *testing.T) {
	t.Parallel()
	f := newFolder(t, 2)
	for _, name := range []string{"format15.db", "format15.db", "format9.db"} {
		data, err := os.ReadFile("../../../store/testdata/" + name)
		check(t, err)
		check(t, os.WriteFile(f.DataFile, data, 0o600))
		_, err = f.TakeBeforeMigration(t.Context(), 15, june(1, 12))
		check(t, err)
	}
	expect(t, f, "1 format-15, 1 format-15")
}

func TestOnlyTheBotsOwnFilesAreRemoved(t *testing.T) {
	t.Parallel()
	f, neighbour := newFolder(t, 1), newFolder(t, 1)
	neighbour.Path = f.Path
	own := takeDaily(t, f, june(1, 0))
	others := []string{own + ".keep", strings.Replace(own, "clocks-2026", "copy of clocks-2026", 1), filepath.Join(f.Path, "clocks-2026-05-01T000000Z-daily.db")}
	for _, path := range append(others, own+store.PartialMark+"ABCD2345") {
		check(t, os.WriteFile(path, nil, 0o600))
	}
	link := strings.Replace(own, "2026-06", "2026-05", 1)
	check(t, os.Symlink(f.DataFile, link))
	others = append(others, link, takeDaily(t, neighbour, june(1, 0)), takeDaily(t, f, june(2, 0)))
	for _, path := range others {
		_, err := os.Lstat(path)
		check(t, err)
	}
	if files, _ := os.ReadDir(f.Path); len(files) != len(others) {
		t.Errorf("the folder holds %v", files)
	}
}

func TestBackupsAreStillPrunedAfterTheDataFileIsMoved(t *testing.T) {
	t.Parallel()
	f, moved := newFolder(t, 1), filepath.Join(t.TempDir(), "renamed.db")
	takeDaily(t, f, june(1, 0))
	check(t, os.Rename(f.DataFile, moved))
	f.DataFile, f.Store = moved, store.IDOf(t.Context(), moved)
	takeDaily(t, f, june(2, 0))
	expect(t, f, "2 daily")
}

func TestBackupsFromBeforeStoresHadIDsAreKnownByTheirPath(t *testing.T) {
	t.Parallel()
	f := newFolder(t, 2)
	released, err := os.ReadFile("../../../store/testdata/format15.db")
	check(t, errors.Join(err, os.Mkdir(f.Path, 0o700)))
	own := filepath.Join(f.Path, "clocks-2026-06-02T000000Z-daily-244061fe.db") // The mark is that of ../clocks.db.
	check(t, os.WriteFile(own, released, 0o600))
	check(t, os.WriteFile(filepath.Join(f.Path, "clocks-2026-06-01T000000Z-daily-0123abcd.db"), released, 0o600))
	takeDaily(t, f, june(3, 0))
	expect(t, f, "1 daily, 2 daily, 3 daily")

	_, err = store.Restore(t.Context(), own, f.DataFile, june(3, 1))
	check(t, err)
	f.Store = storetest.Open(t, f.DataFile).ID()
	takeDaily(t, f, june(4, 0), june(5, 0))
	expect(t, f, "1 daily, 4 daily, 5 daily")
}

// fillDisk makes a data file too large for another copy to fit. The file is sparse, and takes no room.
func fillDisk(t *testing.T, dataFile string) {
	t.Helper()
	usage, err := disk.Usage(filepath.Dir(dataFile))
	check(t, err)
	check(t, os.Truncate(dataFile, int64(usage.Total)))
}

func TestWhileNoBackupCanBeTakenAllExpireButTheNewestGoodOne(t *testing.T) {
	t.Parallel()
	for cause, harm := range map[string]func(f backups.Folder){
		"corrupt":              func(f backups.Folder) { check(t, os.Truncate(f.DataFile, 8192)) },
		"missing":              func(f backups.Folder) { check(t, os.Remove(f.DataFile)) },
		"another one":          func(f backups.Folder) { check(t, os.Rename(newFolder(t, 1).DataFile, f.DataFile)) },
		"nearly fill the disk": func(f backups.Folder) { fillDisk(t, f.DataFile) },
	} {
		f := newFolder(t, 4)
		check(t, os.Truncate(takeDaily(t, f, june(1, 0), june(2, 0), june(3, 0), june(4, 0)), 8192))
		harm(f)
		for _, tc := range []struct {
			day  int
			left string
		}{{5, "2 daily, 3 daily, 4 daily"}, {20, "3 daily"}} {
			if _, err := f.TakeDaily(t.Context(), june(tc.day, 0)); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q", err, cause)
			}
			expect(t, f, tc.left)
		}
		if files, _ := os.ReadDir(f.Path); len(files) != 1 {
			t.Errorf("the folder holds %v", files)
		}
	}
}

func TestWhileTheClockIsWrongABackupIsTakenButNoneIsRemoved(t *testing.T) {
	t.Parallel()
	f := newFolder(t, 1)
	_, err := f.TakeBeforeMigration(t.Context(), 9, june(1, 0))
	check(t, err)
	takeDaily(t, f, june(1, 1))
	synctest.Test(t, func(t *testing.T) {
		verdicts := make(chan error, 1)
		verdicts <- errors.New("the clock is wrong")
		go f.Keep(t.Context(), slog.New(slog.DiscardHandler), func(context.Context) (time.Time, error) { return june(30, 0), <-verdicts })
		synctest.Wait()
		expect(t, f, "1 format-9, 1 daily, 30 daily")
		close(verdicts)
		time.Sleep(time.Hour)
		synctest.Wait()
		expect(t, f, "30 daily")
	})
}

package main

import (
	"bufio"
	endian "encoding/binary"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"clocksbot/internal/app/config"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

// watchFolder returns a channel that is closed at the nth change in a folder. Successive writes to a file count once.
func watchFolder(t *testing.T, folder string, n int) (reached <-chan struct{}, stop func()) {
	t.Helper()
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	check(t, err)
	events, done := os.NewFile(uintptr(fd), "inotify"), make(chan struct{})
	_, err = unix.InotifyAddWatch(fd, folder, unix.IN_CREATE|unix.IN_MODIFY|unix.IN_CLOSE_WRITE|unix.IN_MOVED_TO|unix.IN_DELETE)
	check(t, err)
	go func() {
		reader := bufio.NewReader(events)
		for last := uint32(0); n > 0; {
			var event unix.InotifyEvent
			if endian.Read(reader, endian.NativeEndian, &event) != nil {
				return
			}
			_, _ = reader.Discard(int(event.Len)) // This skips the file's name.
			if event.Mask != last {
				last, n = event.Mask, n-1
			}
		}
		close(done)
	}()
	return done, func() { check(t, events.Close()) }
}

// killAtChange kills a process at the nth change in a folder, and reports whether its work had that many.
func (s *site) killAtChange(n int, folder, finished string, args ...string) bool {
	s.t.Helper()
	reached, stop := watchFolder(s.t, folder, n)
	defer stop()
	r := s.launch(args, "CLOCKS_BACKUPS=1", "CLOCKS_INTERACTIONS_ADDR=127.0.0.1:0")
	defer r.kill()
	for timeout := time.After(30 * time.Second); !strings.Contains(r.printed(), finished); {
		select {
		case <-reached:
			return true
		case <-r.wrote:
		case <-timeout:
			s.t.Fatalf("it did not finish:\n%s", r.printed())
		}
	}
	return false
}

// resultsIn reads all of a data file, and returns the rows that these tests tell files apart by.
func resultsIn(t *testing.T, path string) []storetest.Row {
	t.Helper()
	_, err := store.Examine(t.Context(), path)
	check(t, err)
	return storetest.Query(t, storetest.Connect(t, path), "SELECT * FROM results ORDER BY user_id, puzzle")
}

func TestAKillDuringADailyBackupLeavesOnlyWholeBackups(t *testing.T) {
	s := newFileSite(t)
	s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodGet { // The fake would fail the test for a request that the kill has cut short.
			next.ServeHTTP(w, r)
			return
		}
		w.WriteHeader(http.StatusServiceUnavailable)
	})
	placeReleased(t, "format9.db", s.store)
	check(t, storetest.Open(t, s.store).Close())
	want, folder := resultsIn(t, s.store), config.Settings{Store: s.store, Backups: 1}.BackupFolder(store.IDOf(t.Context(), s.store))
	unfinished := 0
	for n, killed := 1, true; killed; n++ {
		_, err := folder.TakeDaily(t.Context(), time.Now().AddDate(0, 0, -1))
		check(t, err)
		if newest, _, _ := folder.Newest(); time.Since(newest.Taken) < 23*time.Hour { // The last round has left today's.
			check(t, os.Remove(newest.Path))
		}
		killed = s.killAtChange(n, folder.Path, "took the daily backup")
		all, err := folder.List()
		if err != nil || len(all) == 0 {
			t.Fatalf("a kill at change %d left no backup: %v", n, err)
		}
		for _, b := range all {
			if diff := cmp.Diff(want, resultsIn(t, b.Path)); diff != "" {
				t.Fatalf("after a kill at change %d:\n%s", n, diff)
			}
		}
		if diff := cmp.Diff(want, resultsIn(t, s.store)); diff != "" {
			t.Fatalf("after a kill at change %d:\n%s", n, diff)
		}
		if files, _ := os.ReadDir(folder.Path); len(files) > len(all) {
			unfinished++
			if !killed {
				t.Errorf("a finished backup left %v", files)
			}
		}
	}
	t.Logf("%d kills left an unfinished file", unfinished)
}

func TestAKillDuringARestoreLeavesTheOldDataOrTheNew(t *testing.T) {
	s, backup, live := newFileSite(t), storetest.File(t), storetest.File(t)
	placeReleased(t, "format1.db", backup)
	placeReleased(t, "format9.db", live)
	storetest.Open(t, live) // While it is open, the next write stays in the log, as it does when a bot is killed.
	storetest.Exec(t, storetest.Connect(t, live), "UPDATE results SET score = score + 100")
	restored, old, folder := resultsIn(t, backup), resultsIn(t, live), filepath.Dir(s.store)
	for n, killed := 1, true; killed; n++ {
		check(t, errors.Join(os.RemoveAll(folder), os.CopyFS(folder, os.DirFS(filepath.Dir(live)))))
		killed = s.killAtChange(n, folder, "restored it to", "restore", backup)
		oldFile := s.store
		if cmp.Equal(resultsIn(t, s.store), restored) {
			kept, _ := filepath.Glob(s.store + ".before-restore-*Z")
			oldFile = strings.Join(kept, " and ")
		} else if !killed {
			t.Error("a finished restore left the old data")
		}
		if diff := cmp.Diff(old, resultsIn(t, oldFile)); diff != "" {
			t.Fatalf("after a kill at change %d:\n%s", n, diff)
		}
	}
}

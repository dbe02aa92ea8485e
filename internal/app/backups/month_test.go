package backups_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"clocksbot/internal/app/backups"
	"clocksbot/internal/game"
	"clocksbot/internal/testing/storetest"
	"clocksbot/store"
)

// A host runs one bot. All hosts use the same backup folder.
type host struct {
	t        *testing.T
	dataFile string
	data     *store.Store // nil while the bot is stopped
	server   game.GuildID // Only this host's data has this server.
	backedUp bool
	isGood   map[string]bool // by a backup's name, since reading one is slow and they never change
}

func (h *host) start(f backups.Folder) {
	f.DataFile = h.dataFile
	if f.CheckStart(h.t.Context()) == nil {
		h.data, _ = store.Open(h.t.Context(), h.dataFile) // A damaged file keeps the bot stopped.
	}
}

func (h *host) stop() {
	if h.data != nil {
		_ = h.data.Close() // Its file may have been harmed.
		h.data = nil
	}
}

// goodBackups returns the backups that can be restored and hold the host's data.
func (h *host) goodBackups(f backups.Folder) (good []backups.Backup) {
	all, err := f.List()
	check(h.t, err)
	for _, b := range all {
		name := filepath.Base(b.Path)
		if _, read := h.isGood[name]; !read {
			members := storetest.Query(h.t, storetest.Connect(h.t, b.Path), fmt.Sprint("SELECT name FROM members WHERE guild_id = ", h.server))
			h.isGood[name] = len(members) > 0 && store.CheckBackup(h.t.Context(), b.Path) == nil
		}
		if h.isGood[name] {
			good = append(good, b)
		}
	}
	return good
}

func TestNoMonthOfMishapsRemovesTheLastGoodBackup(t *testing.T) {
	seeds := uint64(4)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			liveAMonth(t, rand.New(rand.NewPCG(seed, 0)))
		})
	}
}

func liveAMonth(t *testing.T, dice *rand.Rand) {
	ctx, f := t.Context(), backups.Folder{Path: filepath.Join(t.TempDir(), "backups"), Days: 2}
	hosts := []*host{{t: t, dataFile: storetest.File(t), server: 1}, {t: t, dataFile: storetest.File(t), server: 2}}
	for _, h := range hosts {
		h.isGood = map[string]bool{}
		h.start(f)
		t.Cleanup(h.stop)
		check(t, h.data.RememberMember(ctx, h.server, game.Person{ID: 1, Name: "Alice"}))
	}
	for day := 1; day <= 30; day++ {
		for _, h := range hosts {
			mishap := dice.IntN(12)
			if !h.backedUp {
				mishap = -1
			}
			size := sizeOf(t, h.dataFile)
			switch {
			case mishap == 0 && size > 0:
				check(t, os.Truncate(h.dataFile, 0))
			case mishap == 1 && size > 0:
				check(t, os.Remove(h.dataFile))
			case mishap == 2 && size > 0:
				h.stop()
				check(t, os.Truncate(h.dataFile, size/2))
			case mishap == 3 && size > 0:
				h.stop()
				size = sizeOf(t, h.dataFile)
				h.start(f)
				fillDisk(t, h.dataFile)
			case mishap == 4:
				h.stop()
				moved := filepath.Join(t.TempDir(), "moved")
				check(t, os.Rename(filepath.Dir(h.dataFile), moved))
				h.dataFile = filepath.Join(moved, filepath.Base(h.dataFile))
			case mishap == 5:
				moved := filepath.Join(t.TempDir(), "moved")
				check(t, os.Rename(f.Path, moved))
				f.Path = moved
			case mishap == 6, mishap == 7:
				h.stop()
			case mishap == 8, mishap == 9:
				h.stop()
				good := h.goodBackups(f)
				_, err := store.Restore(ctx, good[len(good)-1].Path, h.dataFile, june(day, 0))
				check(t, err)
			}
			if h.data == nil && mishap != 3 {
				h.start(f)
			}
			if h.data != nil {
				f.DataFile, f.Store = h.dataFile, h.data.ID()
				path, _ := f.TakeDaily(ctx, june(day, 1)) // It may fail, as long as it does no harm.
				h.backedUp = h.backedUp || path != ""
			}
			if mishap == 3 && sizeOf(t, h.dataFile) > size {
				check(t, os.Truncate(h.dataFile, size))
			}
		}
		for _, h := range hosts {
			if n := len(h.goodBackups(f)); n == 0 || n > f.Days {
				t.Fatalf("on day %d, host %d has %d good backups", day, h.server, n)
			}
		}
	}
}

// sizeOf returns 0 for a file that is missing.
func sizeOf(t *testing.T, path string) int64 {
	t.Helper()
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0
	}
	check(t, err)
	return info.Size()
}

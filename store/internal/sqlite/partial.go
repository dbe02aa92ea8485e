package sqlite

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// PartialMark follows a file's name in the temporary name that it has while it is written.
const PartialMark = ".partial-"

// companions are the suffixes of the files that SQLite keeps beside a data file.
var companions = []string{"-wal", "-shm", "-journal"}

// CreatePartial creates an empty file beside path, which is to be renamed to path once it is complete.
func CreatePartial(path string) (string, error) {
	partial := path + PartialMark + rand.Text()[:8]
	if err := createFile(partial); err != nil {
		return "", fmt.Errorf("create %s: %w", Describe(path), errors.Unwrap(err))
	}
	return partial, nil
}

// Discard removes whatever is left of a partial file.
func Discard(partial string) {
	for _, suffix := range append([]string{""}, companions...) {
		_ = os.Remove(partial + suffix) // Most of these do not exist.
	}
}

// SyncFile waits until a file's contents are on disk.
func SyncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// keepSyncing writes a growing file to disk in small parts, until stop is called. Left to the end,
// all of a large file would be written at once, and the bot's own commits would wait behind it.
func keepSyncing(path string) (stop func()) {
	const every = 50 * time.Millisecond
	done := make(chan struct{})
	var syncing sync.WaitGroup
	syncing.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(every):
				_ = SyncFile(path) // The file is synced once more at the end, where a failure counts.
			}
		}
	})
	return func() {
		close(done)
		syncing.Wait()
	}
}

// Rename renames a file, and waits until the new name is on disk.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	// Windows and some file systems cannot sync a folder. SQLite ignores that failure too.
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

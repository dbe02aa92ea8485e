package sqlite

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrInUse marks a data file that must not be replaced yet.
var ErrInUse = errors.New("a bot or another program has it open; stop that first")

// lockOf names a hidden file beside a data file. SQLite's own locks would vanish with the data file,
// and this one also outlasts a command such as rm clocks.db*.
func lockOf(path string) string {
	folder, name := filepath.Split(RealPath(path))
	return filepath.Join(folder, "."+name+".lock")
}

// Claim tells other processes that a data file is in use, until the claim is closed. Several may claim one file.
func Claim(path string) (io.Closer, error) {
	lock := flock.New(lockOf(path), flock.SetPermissions(0o644)) // The bot's user must be able to open one that root made.
	return lock, lock.RLock()
}

func isClaimed(path string) bool {
	lock := flock.New(lockOf(path), flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }() // It was only tried.
	free, err := lock.TryLock()
	return err == nil && !free
}

// CheckNotRemoved refuses a path whose data file was removed while a bot was using it.
func CheckNotRemoved(path string) error {
	if isClaimed(path) && !exists(path) {
		return fmt.Errorf("the file has been removed, but %w", ErrInUse)
	}
	return nil
}

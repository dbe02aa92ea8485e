//go:build unix

package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// mayWrite reports whether this user could write a file and other files in its folder, creating any folders that are missing.
func mayWrite(path string) bool {
	const writeOK = 2
	if err := syscall.Access(path, writeOK); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	for folder := filepath.Dir(path); ; folder = filepath.Dir(folder) {
		if err := syscall.Access(folder, writeOK); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
			return err == nil
		}
	}
}

// inheritOwner gives a new file to the user whom the bot runs as, who is taken to be the owner of model. When root
// runs this and model is missing or belongs to root, the owner of model's folder is used.
func inheritOwner(path, model string) error {
	const root = 0
	user, group := ownerOf(model)
	if user == root && os.Geteuid() == root {
		user, group = ownerOf(filepath.Dir(model))
	}
	if user == root || user == os.Geteuid() {
		return nil
	}
	if err := os.Lchown(path, user, group); err != nil {
		return fmt.Errorf("the data belongs to user %d; run this as that user, or as root: %w", user, err)
	}
	return nil
}

// ownerOf returns root for a file that is missing.
func ownerOf(path string) (user, group int) {
	var info syscall.Stat_t
	if err := syscall.Stat(path, &info); err != nil {
		return 0, 0
	}
	return int(info.Uid), int(info.Gid)
}

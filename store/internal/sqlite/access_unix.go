//go:build unix

package sqlite

import (
	"errors"
	"io/fs"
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

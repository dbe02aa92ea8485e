// Package owner gives the files that root makes to the user whom the bot runs as.
package owner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const root = 0

// An Owner is a user and a group. The zero value is root, who also stands in where files have no owners.
type Owner struct {
	user, group int
}

// Of returns who should own the file at a path, which need not exist. That is its present owner.
// When root asks, and the file is missing or belongs to root, it is the owner of its folder.
func Of(path string) Owner {
	present := lookUp(path)
	if present.user == root && os.Geteuid() == root {
		return lookUp(filepath.Dir(path))
	}
	return present
}

// SharingGroup returns the owner of a file that root has let some other group read.
// That is a usual way to hand a secret to a service.
func SharingGroup(path string) (o Owner, shared bool) {
	info, err := os.Stat(path)
	o = lookUp(path)
	return o, err == nil && o.user == root && o.group != root && info.Mode().Perm()&0o040 != 0
}

// Give hands over a file that this process has made.
func (o Owner) Give(path string) error {
	if o == (Owner{}) || o.user == os.Geteuid() && o.user != root {
		return nil
	}
	if err := os.Lchown(path, o.user, o.group); err != nil && o.user != root {
		return fmt.Errorf("the file belongs to user %d; run this as that user, or as root: %w", o.user, err)
	}
	return nil
}

// MakeFolder creates a folder and its parents, each for the owner of the folder that it is in.
func MakeFolder(folder string, mode fs.FileMode) error {
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return err
	}
	if err := MakeFolder(filepath.Dir(folder), mode); err != nil {
		return err
	}
	if err := os.Mkdir(folder, mode); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return Of(folder).Give(folder)
}

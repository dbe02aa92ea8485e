package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// Backup writes one moment of the store at from, of either kind, to a new data
// file. The bot may be running. It never overwrites, and leaves no file if it fails.
func Backup(ctx context.Context, from, file string, progress Progress) error {
	if strings.Contains(file, "://") {
		return errors.New("a backup goes to a file; to fill a database, use a copy")
	}
	if err := createFile(file); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; a backup never overwrites", file)
	} else if err != nil {
		return err
	}
	if err := Copy(ctx, from, file, progress); err != nil {
		return errors.Join(err, os.Remove(file))
	}
	return nil
}

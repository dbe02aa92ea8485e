// Package backups takes the automatic backups of a data file, and removes the old ones.
package backups

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"clocksbot/store"
)

// A Folder holds the automatic backups of one data file, and may hold any other files.
type Folder struct {
	Path     string
	DataFile string
	// Days is how many daily backups are kept, and for how many days one from before a migration is.
	Days int
}

// A Backup is a complete and verified file that the bot made.
type Backup struct {
	Path  string
	Taken time.Time
	Size  int64
	// Kind is "daily", or "format-N" for one that was taken before a migration from format N.
	Kind string
}

const (
	kindDaily  = "daily"
	timeLayout = "2006-01-02T150405Z"
)

// IsDaily is false for a backup that was taken before a migration.
func (b Backup) IsDaily() bool { return b.Kind == kindDaily }

// List returns the backups, oldest first.
func (f Folder) List() ([]Backup, error) { return f.matching("") }

// partials returns the unfinished files that a killed process has left.
func (f Folder) partials() ([]Backup, error) {
	return f.matching(regexp.QuoteMeta(store.PartialMark) + `\w+(?:-journal)?`)
}

// matching returns the files that have the name of a backup, followed by a pattern.
func (f Folder) matching(suffix string) (backups []Backup, err error) {
	entries, err := os.ReadDir(f.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	pattern := regexp.MustCompile(`^clocks-(.+Z)-(daily|format-\d+)-` + f.tag() + `\.db` + suffix + `$`)
	for _, entry := range entries {
		parts := pattern.FindStringSubmatch(entry.Name())
		if parts == nil || !entry.Type().IsRegular() {
			continue
		}
		taken, badTime := time.Parse(timeLayout, parts[1])
		if info, gone := entry.Info(); badTime == nil && gone == nil {
			backups = append(backups, Backup{Path: filepath.Join(f.Path, entry.Name()), Taken: taken, Size: info.Size(), Kind: parts[2]})
		}
	}
	return backups, nil
}

func (f Folder) pathOf(kind string, taken time.Time) string {
	return filepath.Join(f.Path, fmt.Sprintf("clocks-%s-%s-%s.db", taken.UTC().Format(timeLayout), kind, f.tag()))
}

// tag returns the part of a file name that tells this bot's backups from other files in the folder, including another bot's. It
// hashes the relative path from the folder to the data file, which stays the same when both are moved together.
func (f Folder) tag() string {
	way := store.Resolve(f.DataFile)
	if relative, err := filepath.Rel(store.Resolve(f.Path), way); err == nil { // It fails between two drives on Windows.
		way = relative
	}
	sum := sha256.Sum256([]byte(filepath.ToSlash(way)))
	return fmt.Sprintf("%x", sum[:4])
}

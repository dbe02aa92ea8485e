// Package backups takes the automatic backups of a data file, and removes the old ones.
package backups

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"text/tabwriter"
	"time"

	"clocksbot/store"
)

// A Folder holds the automatic backups of one data file. It may hold those of other bots too, and any other files.
type Folder struct {
	Path     string
	DataFile string
	Store    store.ID
	// Days is how many daily backups are kept, and for how many days one from before a migration is.
	Days int
}

// A Backup is a file that a bot made, and verified at that time.
type Backup struct {
	Path  string
	Taken time.Time
	Size  int64
	// Kind is "daily", or "format-N" for one that was taken before a migration from format N.
	Kind string
	// Own is set if it is a backup of the folder's data file.
	Own bool
}

const (
	kindDaily  = "daily"
	timeLayout = "2006-01-02T150405Z"
)

// IsDaily is false for a backup that was taken before a migration.
func (b Backup) IsDaily() bool { return b.Kind == kindDaily }

// List returns the backups of every store in the folder, oldest first.
func (f Folder) List() ([]Backup, error) { return f.matching("") }

// Newest returns the latest of the data file's own backups, and reports whether it has any.
func (f Folder) Newest() (newest Backup, found bool, err error) {
	backups, err := f.own("")
	if len(backups) == 0 {
		return Backup{}, false, err
	}
	return backups[len(backups)-1], true, nil
}

func (f Folder) own(suffix string) ([]Backup, error) {
	backups, err := f.matching(suffix)
	return slices.DeleteFunc(backups, func(b Backup) bool { return !b.Own }), err
}

// partials returns the unfinished files that a killed process has left.
func (f Folder) partials() ([]Backup, error) {
	return f.own(regexp.QuoteMeta(store.PartialMark) + `\w+(?:-journal)?`)
}

// matching returns the files that have the name of a backup, followed by a pattern.
func (f Folder) matching(suffix string) (backups []Backup, err error) {
	entries, err := os.ReadDir(f.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	pattern := regexp.MustCompile(`^clocks-(.+Z)-(daily|format-\d+)-((?:id)?[0-9a-f]{8})\.db` + suffix + `$`)
	ownMarks := []string{f.idMark(), f.pathMark()}
	for _, entry := range entries {
		parts := pattern.FindStringSubmatch(entry.Name())
		if parts == nil || !entry.Type().IsRegular() {
			continue
		}
		taken, badTime := time.Parse(timeLayout, parts[1])
		if info, gone := entry.Info(); badTime == nil && gone == nil {
			backups = append(backups, Backup{
				Path: filepath.Join(f.Path, entry.Name()), Taken: taken, Size: info.Size(),
				Kind: parts[2], Own: slices.Contains(ownMarks, parts[3]),
			})
		}
	}
	return backups, nil
}

func (f Folder) pathOf(kind string, taken time.Time) string {
	return filepath.Join(f.Path, fmt.Sprintf("clocks-%s-%s-%s.db", taken.UTC().Format(timeLayout), kind, f.idMark()))
}

// idMark is the part of a backup's name that says which store it is of.
func (f Folder) idMark() string { return fmt.Sprintf("id%08x", uint32(f.Store)) }

// pathMark stands in that place in the backups from before stores had ids.
// It hashes the relative path from the folder to the data file.
func (f Folder) pathMark() string {
	way := store.Resolve(f.DataFile)
	if relative, err := filepath.Rel(store.Resolve(f.Path), way); err == nil { // It fails between two drives on Windows.
		way = relative
	}
	sum := sha256.Sum256([]byte(filepath.ToSlash(way)))
	return fmt.Sprintf("%x", sum[:4])
}

// Age returns the seconds since the data file's newest backup, or infinity if it has none.
func (f Folder) Age(now time.Time) float64 {
	newest, found, _ := f.Newest() // A folder that cannot be read has no backup to offer.
	if !found {
		return math.Inf(1)
	}
	return now.Sub(newest.Taken).Seconds()
}

// Print lists the backups as a table for `bot restore`, newest first.
func (f Folder) Print(ctx context.Context, output io.Writer) error {
	all, err := f.List()
	if err != nil {
		return err
	}
	if len(all) == 0 {
		_, err := fmt.Fprintf(output, "There are no automatic backups in %s.\n", store.Describe(f.Path))
		return err
	}
	table := tabwriter.NewWriter(output, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Taken (UTC)\tKind\tPlayers\tResults\tSize\tFile")
	for _, b := range slices.Backward(all) {
		kind := "before a migration"
		if b.IsDaily() {
			kind = "daily"
		}
		if f.Store != 0 && !b.Own {
			kind += ", of another data file"
		}
		counts := "unreadable\t"
		if players, results, err := store.Count(ctx, b.Path); err == nil {
			counts = fmt.Sprint(players, "\t", results)
		}
		taken := b.Taken.Format("2006-01-02 15:04")
		fmt.Fprintf(table, "%s\t%s\t%s\t%.1f MiB\t%s\n", taken, kind, counts, float64(b.Size)/(1<<20), store.Describe(b.Path))
	}
	fmt.Fprintln(table, "\nTo restore one, stop the bot and run: bot restore FILE")
	return table.Flush()
}

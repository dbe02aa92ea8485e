package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"clocksbot/internal/owner"
)

// ErrBadLocation marks a location that was plainly not meant as the name of a file.
var ErrBadLocation = errors.New("a store is a file path or a postgres:// URL")

var (
	keywords    = regexp.MustCompile(`^[\w ]+=|(?i)[\s;?&](host|user|password|pwd|dbname|database)\s*=`)
	credentials = regexp.MustCompile(`^[^/\\]{2,}:.*@|^[^/\\]:[^/\\].*@|^(\w*)//.*:.*@`)
)

var mistakenPaths = []struct {
	pattern *regexp.Regexp
	fix     string
}{
	{keywords, "write a connection as postgres://user:password@host/database, not as name=value"},
	{credentials, "begin a connection with postgres://"},
	{regexp.MustCompile(`^~`), "~ is not expanded here, so write the folder in full"},
	{regexp.MustCompile(`\$[{(]|(^|[/\\])\$[A-Za-z_]|%[A-Za-z_]\w+%|\{\{|^<.*>$`), "variables are not expanded here, so write the value itself"},
	{regexp.MustCompile(`(?i)^:memory:`), "it cannot be in memory, so name a file"},
	{regexp.MustCompile(`^[\w+.-]{2,}:|^(?i)postgres(ql)?//|\?\w+=`), "write a file's path alone, with no prefix or options"},
}

// CheckPath refuses a location that is clearly a mistake, which would otherwise create a new, empty store.
// A file that exists passes, whatever its name. The error never quotes the path.
func CheckPath(path string) error {
	if strings.Contains(path, "://") {
		return ErrBadLocation
	}
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	for _, mistake := range mistakenPaths {
		if mistake.pattern.MatchString(path) {
			return fmt.Errorf("%w; %s", ErrBadLocation, mistake.fix)
		}
	}
	return nil
}

func mayHoldPassword(path string) bool {
	return keywords.MatchString(path) || credentials.MatchString(path)
}

// Describe returns a path as it may be shown: in full, unless it may hold a password.
func Describe(path string) string {
	if scheme, _, isURL := strings.Cut(path, "://"); isURL {
		return scheme + "://…"
	}
	if mayHoldPassword(path) {
		return "(a name that may hold a password)"
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// RealPath returns an absolute path without symbolic links. The end of the path need not exist.
func RealPath(path string) string {
	if working, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = filepath.Join(RealPath(working), path)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(RealPath(folder), filepath.Base(path))
	}
	return path
}

// folderMode is that of a new folder for a data file.
const folderMode = 0o750

// ensureFile creates a missing file, for its owner's eyes only.
func ensureFile(path string) error {
	if err := owner.MakeFolder(filepath.Dir(path), folderMode); err != nil {
		return err
	}
	err := createFile(path)
	if err == nil {
		return owner.Of(path).Give(path)
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// createFile creates a file that only its owner may read, and fails if it exists.
func createFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// CheckNotReadOnly refuses a file that is marked read-only. SQLite would give the files that
// it keeps beside this one the same mode, and they would stay so after the file was mended.
func CheckNotReadOnly(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only; " + writableFix)
	}
	return nil
}

// CheckWritable finds out, without writing, whether this user could keep a store at a path.
func CheckWritable(path string) error {
	if !mayWrite(path) {
		return fmt.Errorf("%s cannot be written; %s", Describe(path), writableFix)
	}
	return nil
}

package main

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"clocksbot/internal/owner"

	"github.com/moby/sys/atomicwriter"
)

const privateMode = 0o600

var (
	// lineWithEnding matches the same lines that parseDotenv counts.
	lineWithEnding = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)|[^\r\n]+`)
	lineEnding     = regexp.MustCompile(`\r\n|\r|\n`)
	// aroundValue captures what a new value leaves in place: any "export", and a comment with the line's ending.
	aroundValue = regexp.MustCompile(`(?s)^(\s*(?:export\s+)?).*?((?:[ \t]+#[^\r\n]*)?[\r\n]*)$`)
)

// setDotenv gives a variable a value that needs no quotes, and keeps every other line. The file is
// replaced in one step, in UTF-8, and only the bot's user may read it. It need not exist.
func setDotenv(path, name, value string) error {
	if isFolder(path) {
		return setupErrorf("%s", dotenvIsFolder)
	}
	text, err := readDotenvText(path)
	if err != nil {
		return err
	}
	entries, err := parseDotenv(path, text)
	if err != nil {
		return err
	}
	edited := withVariable(text, entries, name, value)
	want := dotenvVariables(entries)
	want[name] = value
	if got, err := parseDotenv(path, edited); err != nil || !maps.Equal(dotenvVariables(got), want) {
		return setupErrorf("%s cannot be changed without changing another setting in %s; put it on a line of its own", name, path)
	}
	// A symbolic link stays, and the file that it leads to is replaced.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	reader, mode := privateAccess(path)
	if err := atomicwriter.WriteFile(path, []byte(edited), mode); err != nil {
		return err
	}
	return reader.Give(path)
}

// withVariable rewrites each entry that names the variable, or else adds one at the end.
func withVariable(text string, entries []dotenvEntry, name, value string) string {
	lines, found := lineWithEnding.FindAllString(text, -1), false
	for _, entry := range slices.Backward(entries) {
		if _, names := entry.variables[name]; names {
			around := aroundValue.FindStringSubmatch(strings.Join(lines[entry.start:entry.end], ""))
			lines, found = slices.Replace(lines, entry.start, entry.end, around[1]+name+"="+value+around[2]), true
		}
	}
	if found {
		return strings.Join(lines, "")
	}
	ending := lineEnding.FindString(text + "\n")
	if text != "" && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r") {
		text += ending
	}
	return text + name + "=" + value + ending
}

// privateAccess returns the owner and the mode that let the bot's user read a file, and nobody else.
func privateAccess(path string) (owner.Owner, fs.FileMode) {
	if group, shared := owner.SharingGroup(path); shared {
		return group, privateMode | 0o040
	}
	return owner.Of(path), privateMode
}

// makePrivate takes a file's permissions from everybody but the bot's user, and reports whether they had any.
func makePrivate(path string) (changed bool, err error) {
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return false, err
	}
	reader, mode := privateAccess(path)
	info, err := os.Stat(path)
	if err != nil || info.Mode().Perm()&0o077&^mode == 0 || runtime.GOOS == "windows" { // Windows has no such modes.
		return false, err
	}
	return true, errors.Join(reader.Give(path), os.Chmod(path, mode))
}

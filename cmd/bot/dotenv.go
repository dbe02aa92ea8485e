package main

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"
)

const dotenvPath = ".env"

// The library would expand $ and \ and so mangle passwords and Windows paths.
// While it parses, private-use characters stand in for them.
var (
	hideEscapes   = strings.NewReplacer("$", "\ue000", `\`, "\ue001")
	revealEscapes = strings.NewReplacer("\ue000", "$", "\ue001", `\`)
	plainSpacing  = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")
)

// trailingNote matches the comment after an unquoted value. The library would cut
// at the last # and so leave "path # old" of "path # old # new".
var trailingNote = regexp.MustCompile(`(?m)^([\w \t]+=[^"'\n]*?)[ \t]#.*`)

var quotedValue = regexp.MustCompile(`^[^=]*=\s*["']`)

// A dotenvEntry is one line of a file, or the several lines of one quoted value.
type dotenvEntry struct {
	start, end int               // It is lines[start:end].
	variables  map[string]string // A variable that is named without a value has an empty one.
}

// readDotenv returns the variables in a file, which need not exist. Values are literal.
func readDotenv(path string) (map[string]string, error) {
	text, err := readDotenvText(path)
	if err != nil {
		return nil, err
	}
	entries, err := parseDotenv(path, text)
	return dotenvVariables(entries), err
}

func readDotenvText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !isFolder(path) {
		return "", setupError{err}
	}
	data, _ = io.ReadAll(asUTF8(bytes.NewReader(data))) // What it cannot read becomes U+FFFD.
	return string(data), nil
}

// dotenvVariables gives each variable its last value that is not empty.
func dotenvVariables(entries []dotenvEntry) map[string]string {
	variables := map[string]string{}
	for _, entry := range entries {
		for name, value := range entry.variables {
			if value != "" {
				variables[name] = value
			}
		}
	}
	return variables
}

// parseDotenv parses an entry at a time, so that an error can give a line's number:
// the library's own error would quote the file, token and all.
func parseDotenv(path, text string) (entries []dotenvEntry, err error) {
	text = trailingNote.ReplaceAllString(plainSpacing.Replace(text), "$1")
	lines, start := strings.Split(hideEscapes.Replace(text), "\n"), 0
	for i := range lines {
		parsed, err := godotenv.Unmarshal(strings.Join(lines[start:i+1], "\n") + "\n")
		// A value may span lines only if it is not one of the bot's own settings.
		overruns := i > start && slices.ContainsFunc(settingNames(), func(name string) bool { return parsed[name] != "" })
		if _, nameless := parsed[""]; err != nil || nameless || overruns {
			continue
		}
		entry := dotenvEntry{start: start, end: i + 1, variables: map[string]string{}}
		for name, value := range parsed {
			if strings.HasPrefix(value, "#") && !quotedValue.MatchString(lines[start]) { // The library reads "NAME=#note" as the value "#note", but it is a comment.
				value = ""
			}
			entry.variables[strings.ToUpper(name)] = revealEscapes.Replace(value)
		}
		entries, start = append(entries, entry), i+1
	}
	if start < len(lines) {
		return nil, setupErrorf("line %d of %s is not NAME=value; check its equals sign and quotes", start+1, path)
	}
	return entries, nil
}

const dotenvIsFolder = ".env is a folder, so no settings are read from it. Docker makes one when it mounts a file that is missing, " +
	"and some Python tools use that name. Rename or remove the folder, or put the settings in the environment"

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

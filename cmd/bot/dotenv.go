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

// readDotenv returns the variables in a file, which need not exist. Values are literal.
// It parses an entry at a time, so that an error can give a line's number: the
// library's own error would quote the file, token and all.
func readDotenv(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, setupError{err}
	}
	data, _ = io.ReadAll(asUTF8(bytes.NewReader(data))) // What it cannot read becomes U+FFFD.
	text := trailingNote.ReplaceAllString(plainSpacing.Replace(string(data)), "$1")
	lines := strings.Split(hideEscapes.Replace(text), "\n")
	variables, start := map[string]string{}, 0
	for i := range lines {
		entry, err := godotenv.Unmarshal(strings.Join(lines[start:i+1], "\n") + "\n")
		// Only another program's quoted value may go on to the next line.
		overruns := i > start && slices.ContainsFunc(settingNames(), func(name string) bool { return entry[name] != "" })
		if _, nameless := entry[""]; err != nil || nameless || overruns {
			continue
		}
		for name, value := range entry {
			isNote := strings.HasPrefix(value, "#") && !quotedValue.MatchString(lines[start]) // "NAME=#note" is parsed as the note.
			if !isNote && value != "" {
				variables[strings.ToUpper(name)] = revealEscapes.Replace(value)
			}
		}
		start = i + 1
	}
	if start < len(lines) {
		return nil, setupErrorf("line %d of %s is not NAME=value; check its equals sign and quotes", start+1, path)
	}
	return variables, nil
}

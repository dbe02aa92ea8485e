package main

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/joho/godotenv"

	"clocksbot/internal/unitext"
)

// The library would expand $ and \ and so mangle passwords and Windows paths.
// While it parses, private-use characters stand in for them.
const (
	hiddenDollar    = "\ue000"
	hiddenBackslash = "\ue001"
)

// readDotenv returns the variables in a file, which need not exist. Values are literal.
func readDotenv(path string) (map[string]string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]string{}, nil
	}
	if err != nil {
		return nil, setupError{err}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "$", hiddenDollar, `\`, hiddenBackslash).Replace(unitext.Decode(data))
	reveal := strings.NewReplacer(hiddenDollar, "$", hiddenBackslash, `\`)
	variables := map[string]string{}
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); {
		entry, length := parseEntry(lines[i:])
		if length == 0 { // The library's error would quote the file, token and all.
			return nil, setupErrorf("line %d of %s is not NAME=value; check its equals sign and quotes", i+1, path)
		}
		for name, value := range entry {
			if !strings.HasPrefix(value, "#") && value != "" { // "NAME= # note" is parsed as the note.
				variables[strings.ToUpper(name)] = reveal.Replace(value)
			}
		}
		i += length
	}
	return variables, nil
}

// parseEntry parses the first line, and more only to finish another program's
// quoted value. It returns how many lines it took, or zero if they make no sense.
func parseEntry(lines []string) (map[string]string, int) {
	for length := 1; length <= len(lines); length++ {
		entry, err := parseLines(lines[:length])
		if _, nameless := entry[""]; err != nil || nameless {
			continue
		}
		for _, name := range settingNames() {
			if _, ours := entry[name]; ours && length > 1 {
				return nil, 0
			}
		}
		return entry, length
	}
	return nil, 0
}

// parseLines survives the library's panic on "NAME=#note".
func parseLines(lines []string) (entry map[string]string, err error) {
	defer func() {
		if recover() != nil {
			entry, err = nil, errors.New("unreadable")
		}
	}()
	return godotenv.Unmarshal(strings.Join(lines, "\n") + "\n")
}

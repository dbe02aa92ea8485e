package config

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

// DotenvPath is the file of settings, in the working folder.
const DotenvPath = ".env"

// The library would expand $ and \ and so mangle passwords and Windows paths.
// While it parses, private-use characters stand in for them.
var (
	hideEscapes   = strings.NewReplacer("$", "\ue000", `\`, "\ue001")
	revealEscapes = strings.NewReplacer("\ue000", "$", "\ue001", `\`)
	plainSpacing  = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")
)

var (
	// trailingNote matches the comment after an unquoted value. The library would cut
	// at the last # and so leave "path # old" of "path # old # new".
	trailingNote = regexp.MustCompile(`(?m)^([\w \t]+=[^"'\n]*?)[ \t]#.*`)
	// withoutValue matches a line that sets nothing. The library would read "NAME=#note"
	// as a value, and would let "NAME=" undo an earlier line.
	withoutValue = regexp.MustCompile(`(?m)^[\w \t]+[=:][ \t]*(""|'')?[ \t]*(#.*)?$`)
	// leadingName matches the name that a line sets. Its case does not matter.
	leadingName = regexp.MustCompile(`(?m)^[ \t]*(?:export[ \t]+)?(\w+[ \t]*[=:])`)
)

// ReadDotenv returns the variables in a file, which need not exist. Values are literal.
func ReadDotenv(path string) (map[string]string, error) {
	text, err := readDotenvText(path)
	if err != nil {
		return nil, err
	}
	return parseDotenv(path, text)
}

func readDotenvText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !isFolder(path) {
		return "", Mistakef("%w", err)
	}
	data, _ = io.ReadAll(AsUTF8(bytes.NewReader(data))) // What it cannot read becomes U+FFFD.
	return string(data), nil
}

// parseDotenv gives each variable its last value that is not empty. Its error has only
// a line's number, because the library's own error would quote the file, token and all.
func parseDotenv(path, text string) (map[string]string, error) {
	text = plainSpacing.Replace(text)
	if variables, ok := unmarshalDotenv(text); ok {
		return variables, nil
	}
	lines := strings.Split(text, "\n")
	for sound := len(lines) - 1; ; sound-- {
		if _, ok := unmarshalDotenv(strings.Join(lines[:sound], "\n")); ok {
			return nil, Mistakef("line %d of %s is not NAME=value; check its equals sign and quotes", sound+1, path)
		}
	}
}

func unmarshalDotenv(text string) (variables map[string]string, ok bool) {
	text = trailingNote.ReplaceAllString(text, "$1")
	text = withoutValue.ReplaceAllString(text, "")
	text = leadingName.ReplaceAllStringFunc(text, func(start string) string {
		return strings.ToUpper(leadingName.ReplaceAllString(start, "$1"))
	})
	parsed, err := godotenv.Unmarshal(hideEscapes.Replace(text) + "\n")
	variables = map[string]string{}
	for name, value := range parsed {
		// One of the bot's own settings spans lines only if its closing quote was forgotten.
		if name == "" || strings.Contains(value, "\n") && slices.Contains(Names(), name) {
			return nil, false
		}
		variables[strings.ToUpper(name)] = revealEscapes.Replace(value)
	}
	return variables, err == nil
}

const dotenvIsFolder = ".env is a folder, so no settings are read from it. Docker makes one when it mounts a file that is missing, " +
	"and some Python tools use that name. Rename or remove the folder, or put the settings in the environment"

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

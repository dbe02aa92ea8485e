package config

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"clocksbot/internal/owner"
)

// PrivateMode lets only its owner read and write a file.
const PrivateMode = 0o600

// TokenVariable is the setting that holds the token.
const TokenVariable = "DISCORD_TOKEN"

var (
	lineEnding = regexp.MustCompile(`\r\n|\r|\n`)
	// tokenInDotenv captures what a new token leaves in place: any "export", a comment, and the line's ending.
	tokenInDotenv = regexp.MustCompile(`(?im)((?:^|\r)[ \t]*(?:export[ \t]+)?)DISCORD_TOKEN[ \t]*=[^\r\n]*?((?:[ \t]+#[^\r\n]*)?(?:\r|$))`)
)

// SaveToken puts the token in a .env file, and keeps every other line. The file is replaced
// in one step, in UTF-8, and only the bot's user may read it. It need not exist.
func SaveToken(path, token string) error {
	if isFolder(path) {
		return Mistakef("%s", dotenvIsFolder)
	}
	text, err := readDotenvText(path)
	if err != nil {
		return err
	}
	edited, err := withToken(path, text, token)
	if err != nil {
		return err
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

// withToken rewrites the lines that name the token. If there are none, or that would
// change another variable, it adds a line at the end, which counts above all earlier ones.
func withToken(path, text, token string) (string, error) {
	want, err := parseDotenv(path, text)
	if err != nil {
		return "", err
	}
	want[TokenVariable] = token
	line := TokenVariable + "=" + token
	edited := tokenInDotenv.ReplaceAllString(text, "${1}"+strings.ReplaceAll(line, "$", "$$")+"${2}")
	if got, err := parseDotenv(path, edited); err == nil && maps.Equal(got, want) {
		return edited, nil
	}
	ending := lineEnding.FindString(text + "\n")
	if text != "" && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r") {
		text += ending
	}
	return text + line + ending, nil
}

// privateAccess returns the owner and the mode that let the bot's user read a file, and nobody else.
func privateAccess(path string) (owner.Owner, fs.FileMode) {
	if group, shared := owner.SharingGroup(path); shared {
		return group, PrivateMode | 0o040
	}
	return owner.Of(path), PrivateMode
}

// MakePrivate takes a file's permissions from everybody but the bot's user, and reports whether they had any.
func MakePrivate(path string) (changed bool, err error) {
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

// tokenAssignment matches the start of a line that was copied from a .env file.
var tokenAssignment = regexp.MustCompile(`(?i)^(export\s+)?` + TokenVariable + `\s*=`)

// ParseToken reads a token as it was pasted, and returns "" for an empty text. Its errors never quote the text.
func ParseToken(text string) (string, error) {
	text = strings.Trim(text, quotesAndSpaces)
	if strings.ContainsAny(text, "\r\n") {
		return "", Mistakef("the input has more than one line, so nothing was changed; give the token alone")
	}
	var given Settings
	if fix := readToken(&given, tokenAssignment.ReplaceAllString(text, "")); fix != "" {
		return "", Mistakef("that is not a token, so nothing was changed: %s", fix)
	}
	return given.Token, nil
}

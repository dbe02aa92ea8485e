package judge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// startError says why a program could not be started, with the fix if one is known.
func startError(name string, err error) error {
	info, missing := os.Stat(name)
	firstWord, _, several := strings.Cut(name, " ")
	var fix string
	switch unfound := errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot); {
	case missing != nil && several && isProgram(firstWord):
		fix = "write the command with no quotes around it"
	case unfound && isProgram("./"+name):
		fix = fmt.Sprintf("it is in this folder, so write .%c%s", os.PathSeparator, name)
	case missing != nil && (unfound || errors.Is(err, fs.ErrNotExist)):
		fix = "there is no program of that name"
	case missing == nil && info.IsDir():
		fix = "it is a folder"
	case missing == nil && (!isProgram(name) || errors.Is(err, syscall.ENOEXEC)):
		fix = "that file cannot be run by itself; compile it, or put a command such as python3 before it"
	default:
		return fmt.Errorf("cannot start the program %q: %w", name, err)
	}
	return fmt.Errorf("cannot start the program %q: %s", name, fix)
}

func isProgram(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

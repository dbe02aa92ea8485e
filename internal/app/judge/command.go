package judge

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// relocate returns the command with each path leading to its copy, and the files and folders that it names.
func relocate(command []string, copyOf func(string) string) (moved, named []string) {
	move := func(word string, hasArguments bool) string {
		path, _ := realPath(word)
		info, err := os.Stat(path)
		if err != nil || word == "" || !info.IsDir() && !info.Mode().IsRegular() {
			return word
		}
		bare := filepath.Base(word) == word // It may be the name of a class or a module, so it must stay.
		// The last link is not followed, because Python finds its virtual environment by the link's own path.
		folder, _ := realPath(filepath.Dir(word))
		if full := filepath.Join(folder, filepath.Base(word)); !bare && hasArguments && isInstalled(full) {
			return full
		}
		named = append(named, path)
		if bare {
			return word
		}
		return copyOf(path)
	}
	for i, word := range command {
		if full, err := exec.LookPath(word); i == 0 && err == nil && filepath.Base(word) != word {
			word = full // On Windows, this adds .exe.
		}
		if levels := strings.Count(word, ".."); levels > 0 { // A shell command or a pattern may reach this far up.
			move(strings.Repeat("../", levels), false)
		}
		parts := []string{word}
		if !exists(word) { // It may be a list, such as Java's class path.
			parts = strings.Split(word, string(os.PathListSeparator))
		}
		for p := range parts {
			parts[p] = move(parts[p], i < len(command)-1)
		}
		moved = append(moved, strings.Join(parts, string(os.PathListSeparator)))
	}
	return moved, named
}

// isInstalled recognizes a program such as python3 or java, which needs its libraries around it and so is never copied.
func isInstalled(path string) bool {
	folder := filepath.Dir(path)
	onPath := slices.Contains(filepath.SplitList(os.Getenv("PATH")), folder)
	besideLibraries := filepath.Base(folder) == "bin" && exists(filepath.Join(folder, "..", "lib"))
	return isProgram(path) && (onPath || besideLibraries || exists(filepath.Join(folder, "python.exe")))
}

// realPath returns an absolute path with no links in it, or "". Like the system, it takes ".." from the real folder.
func realPath(path string) (string, error) {
	if !filepath.IsAbs(path) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = here + string(os.PathSeparator) + path
	}
	return filepath.EvalSymlinks(path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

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
	case scriptFault(name) != "":
		fix = scriptFault(name)
	case missing == nil && errors.Is(err, fs.ErrNotExist):
		fix = "it needs a loader that this computer lacks; compile it again here"
	case missing == nil && (!isProgram(name) || errors.Is(err, syscall.ENOEXEC)):
		fix = "that file cannot be run by itself; compile it, or put a command such as python3 before it"
	default:
		return fmt.Errorf("cannot start the program %q: %w", name, err)
	}
	return fmt.Errorf("cannot start the program %q: %s", name, fix)
}

// scriptFault says what is wrong with a script's #! line, or returns "".
func scriptFault(name string) string {
	start, _ := readStart(name, maxOutput)
	line, _, _ := strings.Cut(start, "\n")
	line, isScript := strings.CutPrefix(line, "#!")
	words := slices.DeleteFunc(strings.Fields(line), func(word string) bool {
		return filepath.Base(word) == "env" && isProgram(word) || word[0] == '-' || strings.Contains(word, "=")
	})
	switch {
	case !isScript || len(words) == 0 || !isProgram(name):
		return ""
	case !isProgram(words[0]):
		return fmt.Sprintf("its #! line names %q, which is not installed; correct that line, or put a command such as python3 before it", words[0])
	case strings.HasSuffix(line, "\r"):
		return fmt.Sprintf("its #! line has a Windows line ending (CRLF); save it with LF endings, or put %s before it", words[0])
	}
	return ""
}

func isProgram(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

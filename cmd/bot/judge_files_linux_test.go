package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// studentFolder enters a new folder that holds these files, and returns its path.
func studentFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	home := t.TempDir()
	t.Chdir(home)
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(name), 0o700))
		check(t, os.WriteFile(name, []byte(text), 0o700))
	}
	return home
}

func folderContents(t *testing.T, folder string) map[string]string {
	t.Helper()
	contents := map[string]string{}
	check(t, filepath.Walk(folder, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		var data []byte
		if info.Mode().IsRegular() {
			data, err = os.ReadFile(path)
		}
		contents[path] = fmt.Sprint(info.Mode(), info.ModTime(), string(data))
		return err
	}))
	return contents
}

// passesWithoutTrace expects the command to solve the sample, and to leave everything in home as it was.
func passesWithoutTrace(t *testing.T, home string, command ...string) {
	t.Helper()
	before := folderContents(t, home)
	judgeSample(t, command...).expect(t, exitOK, "Passed all")
	if !maps.Equal(before, folderContents(t, home)) {
		t.Errorf("%q changed the student's folder", command)
	}
}

func judgeSample(t *testing.T, command ...string) outcome {
	t.Helper()
	return runWith(t, nil, "", append([]string{"judge", "--count", "1", "--timeout", "1m", "--"}, command...)...)
}

func runTool(t *testing.T, name string, args ...string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(err)
	}
	if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}

func TestAJudgedProgramChangesOnlyCopies(t *testing.T) {
	home := studentFolder(t, map[string]string{
		"src/clocks": `#!/bin/sh -e
cat "$(dirname "$0")/data/answer"
for d in . "$PWD" "$(dirname "$0")"; do echo x >"$d/OUTPUT.TXT"; echo x >>"$d/log"; echo x >"$d/linked"; rm -rf "$d/data"; done`,
		"src/data/answer": "4 5 8 9", "src/OUTPUT.TXT": "mine", "src/log": "mine", "work/log": "mine", "work/data/x": "mine", "notes": "mine",
	})
	check(t, os.Symlink(home+"/notes", "src/linked"))
	check(t, os.Symlink(home+"/src", "shortcut"))
	check(t, os.Symlink("..", "work/loop"))
	for folder, paths := range map[string][]string{
		"src":  {"./clocks", home + "/src/clocks", "../src/clocks"},
		"work": {"../src/clocks", home + "/src/clocks", "../shortcut/clocks", "loop/src/clocks"},
	} {
		t.Chdir(filepath.Join(home, folder))
		for _, path := range paths {
			passesWithoutTrace(t, home, path)
			passesWithoutTrace(t, home, path, "argument")
			passesWithoutTrace(t, home, "/bin/sh", path)
		}
		passesWithoutTrace(t, home, "sh", "-c", "exec ../src/clocks")
	}
}

func TestPythonKeepsItsImportsAndItsVirtualEnvironment(t *testing.T) {
	home := studentFolder(t, map[string]string{
		"src/clocks.py":     "import first, pkg.rest\nopen(__file__ + '.log', 'a').write('x')\nopen(__file__, 'w')\nprint(first.MOVES, pkg.rest.MOVES)",
		"src/pkg/rest.py":   "MOVES = '8 9'",
		"src/clocks.py.log": "mine",
	})
	runTool(t, "python3", "-m", "venv", "--without-pip", ".venv")
	packages, err := filepath.Glob(".venv/lib/*/site-packages")
	check(t, err)
	check(t, os.WriteFile(packages[0]+"/first.py", []byte("MOVES = '4 5'"), 0o600))
	passesWithoutTrace(t, home, ".venv/bin/python", "src/clocks.py")
	passesWithoutTrace(t, home, "sh", "-c", "exec .venv/bin/python src/clocks.py")
	t.Chdir("src")
	passesWithoutTrace(t, home, "../.venv/bin/python", home+"/src/clocks.py")
	t.Setenv("PATH", home+"/.venv/bin:"+os.Getenv("PATH"))
	passesWithoutTrace(t, home, "python", "-m", "clocks")
}

func TestJavaFindsItsClasses(t *testing.T) {
	home := studentFolder(t, map[string]string{"work/log": "mine", "src/clocks.java": `
class Moves { static String all() { return "4 5 8 9"; } }
class clocks { public static void main(String[] a) throws Exception { new java.io.FileWriter("log").close(); System.out.println(Moves.all()); } }`})
	runTool(t, "javac", "src/clocks.java")
	t.Chdir("src")
	passesWithoutTrace(t, home, "java", "clocks")
	t.Chdir("../work")
	passesWithoutTrace(t, home, "java", "-cp", ".:../src", "clocks")
	passesWithoutTrace(t, home, "java", "-cp", home+"/src", "clocks")
}

func TestAHugeFolderIsCopiedOnlyInPart(t *testing.T) {
	files := map[string]string{"z.class": "4 5 ", "z/deep/down/rest": "8 9", "film": ""}
	for i := range 2100 {
		files[fmt.Sprint(i, ".jpg")] = ""
		files[fmt.Sprint("album/", i)] = ""
	}
	studentFolder(t, files)
	check(t, os.Truncate("film", 1<<30))
	judgeSample(t, "sh", "-ec", "test ! -e film; test $(find . | wc -l) -le 2000; cat z.class z/deep/down/rest").expect(t, exitOK, "!Note:")
	judgeSample(t, "sh", "-c", "test -e film").expect(t, exitFailure, "too large to copy whole")
}

func TestAFaultyFirstLineIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"#!/bin/sh\r":                   "CRLF",
		"#!/usr/bin/env sh\r":           "CRLF",
		"#!/no/such/python":             `"/no/such/python", which is not installed`,
		"#!/usr/bin/env no-such-python": `"no-such-python", which is not installed`,
	} {
		t.Run(strings.TrimSpace(line), func(t *testing.T) {
			studentFolder(t, map[string]string{"clocks.py": line + "\necho 4 5 8 9\n"})
			judgeSample(t, "./clocks.py").expect(t, exitSetup, want, "!no such file")
		})
	}
}

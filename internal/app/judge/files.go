package judge

import (
	"fmt"
	"os"
	"slices"
)

// Files names where a program reads its board and writes its answer. Each is a path inside
// the current folder, or empty for standard input or standard output.
type Files struct{ Input, Output string }

// usualFiles are the names that programs most often use. The first pair is USACO's.
var usualFiles = []Files{{"clocks.in", "clocks.out"}, {"input.txt", "output.txt"}, {"in.txt", "out.txt"}}

// protected lists the files that a run must never change in the student's folder: these, and the usual ones.
func (f Files) protected() []string {
	names := []string{f.Input, f.Output}
	for _, usual := range usualFiles {
		names = append(names, usual.Input, usual.Output)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// hasUsualFiles reports whether the current folder holds a file that a program might overwrite without being asked to.
func hasUsualFiles() bool {
	return slices.ContainsFunc(Files{}.protected(), func(name string) bool {
		_, err := os.Lstat(name)
		return err == nil
	})
}

// advice tells the student how to judge a program that was seen to use these files.
func (f Files) advice() string {
	switch {
	case f == Files{}:
		return "It uses standard input and output, and no files. Leave out --input and --output."
	case f.Output == "":
		return fmt.Sprintf("It reads %[1]s and prints its answer. Put --input %[1]s before the --, with no --output.", f.Input)
	case f.Input == "":
		return fmt.Sprintf("It reads standard input and writes %[1]s. Put --output %[1]s before the --, with no --input.", f.Output)
	}
	return fmt.Sprintf("It uses files. Put --input %s --output %s before the --.", f.Input, f.Output)
}

// Package casefile reads the optional files of test cases that variables name.
package casefile

import (
	"iter"
	"os"
	"strings"
	"testing"
)

// Lines returns the file's lines, with their endings. It skips the test if the variable is not set.
func Lines(t testing.TB, variable string) iter.Seq[string] {
	t.Helper()
	path := os.Getenv(variable)
	if path == "" {
		t.Skip(variable + " is not set")
	}
	data, err := os.ReadFile(path) //nolint:gosec // Whoever runs the tests names the file.
	if err != nil {
		t.Fatal(err)
	}
	return strings.Lines(string(data))
}

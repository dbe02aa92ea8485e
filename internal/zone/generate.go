//go:build ignore

// Generate writes names.txt from the time zone database that comes with Go.
package main

import (
	"archive/zip"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if err := generate(filepath.Join(os.Getenv("GOROOT"), "lib", "time", "zoneinfo.zip")); err != nil {
		log.Fatal(err)
	}
}

// generate refuses to drop a name, because stores hold the names that people chose.
func generate(database string) error {
	archive, err := zip.OpenReader(database)
	if err != nil {
		return err
	}
	defer archive.Close()
	var names []string
	for _, file := range archive.File {
		if file.Name != "Factory" { // It stands for a zone that was never set.
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	previous, err := os.ReadFile("names.txt")
	if err != nil {
		return err
	}
	for name := range strings.FieldsSeq(string(previous)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s lacks %s, which a store may hold", database, name)
		}
	}
	return os.WriteFile("names.txt", []byte(strings.Join(names, "\n")+"\n"), 0o644)
}

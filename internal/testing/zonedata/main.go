// Zonedata writes the game package's zones.txt from the time zone database that comes with Go, and countries.tsv
// from the system's zone.tab and the names of countries in x/text. Run it with `go generate ./internal/input`.
package main

import (
	"archive/zip"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

func main() {
	if err := generate(filepath.Join(os.Getenv("GOROOT"), "lib", "time", "zoneinfo.zip")); err != nil {
		log.Fatal(err)
	}
	if err := generateCountries("/usr/share/zoneinfo/zone.tab"); err != nil {
		log.Fatal(err)
	}
}

// generate refuses to drop a name, because stores hold the names that people chose.
func generate(database string) error {
	archive, err := zip.OpenReader(database)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }() // It is only read.
	var names []string
	for _, file := range archive.File {
		if file.Name != "Factory" { // Factory is not a real zone.
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	previous, err := os.ReadFile("../game/zones.txt")
	if err != nil {
		return err
	}
	for name := range strings.FieldsSeq(string(previous)) {
		if !slices.Contains(names, name) {
			return fmt.Errorf("%s lacks %s, which a store may hold", database, name)
		}
	}
	return os.WriteFile("../game/zones.txt", []byte(strings.Join(names, "\n")+"\n"), 0o644)
}

var languages = strings.Fields("en zh-Hans zh-Hant es pt pt-PT fr de ru ja ko")

// leading zones are listed first for their country, and represent its other zones that keep the same time.
var leading = strings.Fields(`America/Sao_Paulo America/Manaus America/Toronto America/Vancouver
	America/Edmonton America/Winnipeg Australia/Sydney Australia/Brisbane Australia/Adelaide
	Australia/Perth Europe/Moscow Europe/Kyiv Asia/Tashkent`)

// generateCountries writes a line for each country: its zones, those that differ, and its names.
func generateCountries(table string) error {
	text, err := os.ReadFile(table)
	if err != nil {
		return err
	}
	known, err := os.ReadFile("../game/zones.txt")
	if err != nil {
		return err
	}
	zones := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		if f := strings.Fields(line); len(f) > 2 && line[0] != '#' && slices.Contains(strings.Fields(string(known)), f[2]) {
			zones[f[0]] = append(zones[f[0]], f[2])
		}
	}
	var out strings.Builder
	for _, code := range slices.Sorted(maps.Keys(zones)) {
		differing, err := distinct(zones[code])
		if err != nil {
			return err
		}
		if code == "CN" { // Xinjiang's time is unofficial.
			differing = differing[:1]
		}
		fmt.Fprintf(&out, "%s\t%s\t%s\n", strings.Join(zones[code], " "), strings.Join(differing, " "), strings.Join(countryNames(code), "|"))
	}
	return os.WriteFile("countries.tsv", []byte(out.String()), 0o644)
}

func countryNames(code string) (names []string) {
	for _, tag := range languages {
		name := display.Regions(language.MustParse(tag)).Name(language.MustParseRegion(code))
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// distinct keeps one of each group of zones whose clocks agree throughout the coming year.
func distinct(zones []string) (kept []string, _ error) {
	first := slices.DeleteFunc(slices.Clone(leading), func(name string) bool { return !slices.Contains(zones, name) })
	seen := map[[365]int]bool{}
	for _, name := range append(first, zones...) {
		location, err := time.LoadLocation(name)
		if err != nil {
			return nil, err
		}
		var offsets [365]int
		for day := range offsets {
			_, offsets[day] = time.Date(time.Now().Year()+1, 1, 1+day, 12, 0, 0, 0, time.UTC).In(location).Zone()
		}
		if !seen[offsets] {
			seen[offsets], kept = true, append(kept, name)
		}
	}
	return kept, nil
}

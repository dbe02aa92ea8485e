package input

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"clocksbot/render/locales"
)

// A Section lists the words for each of its meanings.
type Section map[string][]string

// Sections holds each section by its name in the files, such as "typed_months".
type Sections map[string]Section

// A Fold removes the differences in spelling that a reader ignores, such as case.
type Fold func(string) string

// ReadWords parses every language's words and merges them. Nothing is cached, so callers keep only what they need.
func ReadWords() (Sections, error) {
	files, err := locales.Read()
	if err != nil {
		return nil, err
	}
	all := Sections{}
	for _, file := range files {
		var own Sections
		if _, err := toml.Decode(file.Typed, &own); err != nil {
			return nil, fmt.Errorf("read the typed words of %s: %w", file.Locale, err)
		}
		all.add(own)
	}
	return all, nil
}

func (all Sections) add(language Sections) {
	for name, section := range language {
		if all[name] == nil {
			all[name] = Section{}
		}
		for meaning, list := range section {
			all[name][meaning] = append(all[name][meaning], list...)
		}
	}
}

// ByWord returns the meaning of each folded word. It fails if a word has two meanings.
func (s Section) ByWord(fold Fold) (map[string]string, error) {
	meanings := map[string]string{}
	for _, meaning := range slices.Sorted(maps.Keys(s)) {
		for _, word := range s[meaning] {
			folded := fold(word)
			if folded == "" {
				return nil, fmt.Errorf("%q has the empty word %q", meaning, word)
			}
			if other, taken := meanings[folded]; taken && other != meaning {
				return nil, fmt.Errorf("%q means both %q and %q", word, other, meaning)
			}
			meanings[folded] = meaning
		}
	}
	return meanings, nil
}

// Pattern returns a regular expression that matches any folded word with this meaning.
func (s Section) Pattern(meaning string, fold Fold) string {
	var quoted []string
	for _, word := range s[meaning] {
		quoted = append(quoted, regexp.QuoteMeta(fold(word)))
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

// Must panics if err is not nil. The files are part of the program, so a mistake in one is a bug that the tests find.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

package input

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"clocksbot/render/locales"
)

// A vocabulary holds the words of all languages, in the form that [plainText] gives.
type vocabulary struct {
	off, and set

	daysAgo, months          table[int]
	weekdays, inDate         set
	bareNumber, markedNumber *regexp.Regexp

	hours, fractions                                table[int]
	dayParts                                        table[dayPart]
	aroundTime, hourUnit, minuteUnit, beforeMinutes set

	zones index
}

// loadVocabulary reads the language files when a word is first needed.
var loadVocabulary = sync.OnceValue(func() *vocabulary {
	all := readWords()
	lists := all["typed"]
	before, after := anyOf(lists["before_number"], plainText), anyOf(lists["after_number"], plainText)
	return &vocabulary{
		off: setOf(lists["off"]),
		and: setOf(lists["and"]),

		daysAgo:    tableOf(all["typed_days"], plainText, among(daysAgo)),
		months:     tableOf(all["typed_months"], plainText, number),
		weekdays:   setOf(lists["weekdays"]),
		inDate:     setOf(lists["in_date"]),
		bareNumber: regexp.MustCompile(`^(?:` + before + ` ?|\+)?(\d+(?:[,. ]\d{3})*)(?: ?` + after + `)?$`),
		// A marked number may stand anywhere in a line. "# 31" alone is one too, but not a heading within a line.
		markedNumber: regexp.MustCompile(`(?:^# |#)(\d+(?:[-/,.]\d+)*)|` + before + ` ?(\d[\d,]*) ?` + after),

		hours:         tableOf(all["typed_hours"], timeText, number),
		fractions:     tableOf(all["typed_fractions"], timeText, among(fractions)),
		dayParts:      tableOf(all["typed_day_parts"], timeText, among(dayParts)),
		aroundTime:    setOf(lists["around_time"]),
		hourUnit:      setOf(lists["hour_unit"]),
		minuteUnit:    setOf(lists["minute_unit"]),
		beforeMinutes: setOf(lists["before_minutes"]),

		zones: newIndex(all),
	}
})

// A section of the language files, such as [typed_months], lists the words for each of its meanings.
type section map[string][]string

// readWords merges the sections of all languages. The files are part of the program, so a mistake in one is a bug that the tests find.
func readWords() map[string]section {
	files, err := locales.Read()
	if err != nil {
		panic(err)
	}
	all := map[string]section{}
	for _, file := range files {
		var own map[string]section
		if _, err := toml.Decode(file.Typed, &own); err != nil {
			panic(file.Locale + ": " + err.Error())
		}
		for name, meanings := range own {
			if all[name] == nil {
				all[name] = section{}
			}
			for meaning, words := range meanings {
				all[name][meaning] = append(all[name][meaning], words...)
			}
		}
	}
	return all
}

// anyOf returns a regular expression that matches any of the words, once they are folded.
func anyOf(words []string, fold func(string) string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, regexp.QuoteMeta(fold(word)))
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

// A table gives the value of each word. A word may be a phrase, such as "in the morning".
type table[T any] map[string]T

// A set is a table of words that all mean the same.
type set = table[bool]

func setOf(list []string) set {
	s := set{}
	for _, word := range list {
		s[plainText(word)] = true
	}
	return s
}

func tableOf[T any](s section, fold func(string) string, value func(meaning string) T) table[T] {
	t := table[T]{}
	for meaning, words := range s {
		for _, word := range words {
			t[fold(word)] = value(meaning)
		}
	}
	return t
}

func among[T any](values map[string]T) func(string) T {
	return func(meaning string) T { return values[meaning] }
}

// cut reads the longest word that begins the text, and returns its value and the text after it.
// If there is no such word, rest is the whole text.
func (t table[T]) cut(text string) (value T, rest string, found bool) {
	longest := ""
	for word := range t {
		if len(word) > len(longest) && strings.HasPrefix(text, word) && !splitsWord(word, text[len(word):]) {
			longest = word
		}
	}
	if longest == "" {
		return value, text, false
	}
	return t[longest], strings.TrimLeft(text[len(longest):], ", "), true
}

// skip returns the text without any of the table's words at its start.
func (t table[T]) skip(text string) string {
	for found := true; found; {
		_, text, found = t.cut(text)
	}
	return text
}

// splitsWord reports whether before and after meet in the middle of a word.
func splitsWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return needsSpace(last) && needsSpace(next)
}

// needsSpace reports whether r is a letter of a script that always puts spaces between words.
func needsSpace(r rune) bool {
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

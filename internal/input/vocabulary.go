package input

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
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
}

// loadVocabulary reads the language files when a word is first needed.
var loadVocabulary = sync.OnceValue(func() *vocabulary {
	all := Must(ReadWords())
	lists := all["typed"]
	before, after := lists.Pattern("before_number", plainText), lists.Pattern("after_number", plainText)
	return &vocabulary{
		off: setOf(lists["off"]),
		and: setOf(lists["and"]),

		daysAgo:    Must(tableOf(all["typed_days"], plainText, among(daysAgo))),
		months:     Must(tableOf(all["typed_months"], plainText, strconv.Atoi)),
		weekdays:   setOf(lists["weekdays"]),
		inDate:     setOf(lists["in_date"]),
		bareNumber: regexp.MustCompile(`^(?:` + before + ` ?|\+)?(\d+(?:[,. ]\d{3})*)(?: ?` + after + `)?$`),
		// A marked number may stand anywhere in a line. "# 31" alone is one too, but not a heading within a line.
		markedNumber: regexp.MustCompile(`(?:^# |#)(\d+(?:[-/,.]\d+)*)|` + before + ` ?(\d[\d,]*) ?` + after),

		hours:         Must(tableOf(all["typed_hours"], timeText, strconv.Atoi)),
		fractions:     Must(tableOf(all["typed_fractions"], timeText, among(fractions))),
		dayParts:      Must(tableOf(all["typed_day_parts"], timeText, among(dayParts))),
		aroundTime:    setOf(lists["around_time"]),
		hourUnit:      setOf(lists["hour_unit"]),
		minuteUnit:    setOf(lists["minute_unit"]),
		beforeMinutes: setOf(lists["before_minutes"]),
	}
})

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

func tableOf[T any](section Section, fold Fold, value func(meaning string) (T, error)) (table[T], error) {
	meanings, err := section.ByWord(fold)
	if err != nil {
		return nil, err
	}
	t := table[T]{}
	for word, meaning := range meanings {
		if t[word], err = value(meaning); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// among returns a function that looks a name up in values, and fails if it is unknown.
func among[T any](values map[string]T) func(string) (T, error) {
	return func(meaning string) (T, error) {
		value, known := values[meaning]
		if !known {
			return value, fmt.Errorf("unknown meaning %q", meaning)
		}
		return value, nil
	}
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

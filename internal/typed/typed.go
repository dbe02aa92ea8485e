// Package typed reads times of day and the names of puzzles, as people type them in any of the bot's languages.
package typed

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The reasons why text cannot be read.
var (
	ErrBadPuzzle     = errors.New("not a puzzle's date or number")
	ErrAmbiguousDate = errors.New("the day and the month could be either way round")
	ErrBadTime       = errors.New("not a time of day")
)

// An Error refuses something that was typed, and holds the text to quote back.
type Error struct {
	Err  error
	Text string
}

func (e *Error) Error() string { return fmt.Sprintf("%q: %v", e.Text, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// plainText returns text in lower case and narrow forms, with single spaces, and without markdown or invisible marks.
func plainText(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if strings.ContainsRune("*_`~|\\\"“”「」", r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))), " ")
}

// byWord gives each word of a comma-separated key an entry of its own.
func byWord[T comparable](lists map[string]T) map[string]T {
	words := map[string]T{}
	for list, value := range lists {
		for word := range strings.SplitSeq(list, ",") {
			words[word] = value
		}
	}
	return words
}

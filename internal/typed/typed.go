// Package typed reads times of day, the names of puzzles and a few other words, as people type them.
// It understands the words of all the bot's languages at once, and takes them from the language files.
package typed

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// The reasons why text cannot be read.
var (
	ErrBadPuzzle     = errors.New("not a puzzle's date or number")
	ErrAmbiguousDate = errors.New("the day and the month could be either way round")
	ErrBadTime       = errors.New("not a time of day")
	ErrBadReminder   = errors.New("neither a time of day nor off")
)

// An Error refuses something that was typed, and holds the text to quote back.
type Error struct {
	Err  error
	Text string
}

func (e *Error) Error() string { return fmt.Sprintf("%q: %v", e.Text, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

// ReadReminder reads a time of day as [ReadTime] does, or a word such as "off", for which on is false.
// It fails with an [Error] of [ErrBadReminder].
func ReadReminder(text string) (minutes int, on bool, err error) {
	if loadVocabulary().off[strings.TrimRight(plainText(text), " .!。")] {
		return 0, false, nil
	}
	if minutes, err = ReadTime(text); err != nil {
		return 0, false, &Error{ErrBadReminder, text}
	}
	return minutes, true, nil
}

var letters = regexp.MustCompile(`[\pL\pM]+`)

// WithoutAnd replaces words such as "and" or "then" in a list of moves with spaces.
// Capitals from A to I stay, because "E" may name a clock whereas "e" is Portuguese.
func WithoutAnd(moves string) string {
	return letters.ReplaceAllStringFunc(moves, func(word string) string {
		if strings.Trim(word, "ABCDEFGHI") != "" && loadVocabulary().and[plainText(word)] {
			return " "
		}
		return word
	})
}

// Package input reads times of day, time zones, the names of puzzles and a few other words, as people type them.
// It understands the words of all the bot's languages at once, and takes them from the language files.
package input

import (
	"regexp"
	"strings"

	"clocksbot/internal/game"
)

// ReadReminder reads a time of day as [ReadTime] does, or a word such as "off", for which on is false.
func ReadReminder(text string) (minutes int, on bool, err error) {
	if loadVocabulary().off[strings.TrimRight(plainText(text), " .!。")] {
		return 0, false, nil
	}
	if minutes, err = ReadTime(text); err != nil {
		return 0, false, game.RefuseText("refuse.bad_reminder", text)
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

package input

import (
	"regexp"
	"strconv"
	"strings"

	"clocksbot/internal/game"
)

// daysAgo maps each name in the section [typed_days] to a number of days.
var daysAgo = map[string]int{"tomorrow": -1, "today": 0, "yesterday": 1, "day_before_yesterday": 2}

var wholeNumber = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:[,. ]\d{3})+)$`)

// ReadPuzzle reads a number, a date, a word such as "yesterday", or a line that holds a name such as "Clocks #31".
// Empty text means today.
func ReadPuzzle(text string) (game.PuzzleName, error) {
	if text == "" {
		return game.PuzzleName{}, nil
	}
	v, plain := loadVocabulary(), plainText(text)
	if days, ok := v.daysAgo[plain]; ok {
		return game.PuzzleName{Text: text, DaysAgo: days}, nil
	}
	date, refusal := v.readDate(plain)
	if refusal != "" {
		return game.PuzzleName{}, game.RefuseText(refusal, text)
	}
	if !date.IsZero() {
		return game.PuzzleName{Text: text, Date: date}, nil
	}
	if number := v.readNumber(plain); number > 0 {
		return game.PuzzleName{Text: text, Number: number}, nil
	}
	return game.PuzzleName{}, game.RefuseText("refuse.bad_puzzle", text)
}

// readNumber returns 0 unless the text gives exactly one puzzle's number.
func (v *vocabulary) readNumber(plain string) (puzzle int) {
	matches := v.markedNumber.FindAllStringSubmatch(plain, -1)
	if m := v.bareNumber.FindStringSubmatch(plain); m != nil {
		matches = append(matches, m)
	}
	for _, m := range matches {
		digits := strings.Join(m[1:], "")
		number, err := strconv.Atoi(strings.NewReplacer(",", "", ".", "", " ", "").Replace(digits))
		if err != nil || number == 0 || !wholeNumber.MatchString(digits) || puzzle != 0 && puzzle != number {
			return 0
		}
		puzzle = number
	}
	return puzzle
}

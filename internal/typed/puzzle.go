package typed

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// daysAgo maps each name in the section [typed_days] to a number of days.
var daysAgo = map[string]int{"tomorrow": -1, "today": 0, "yesterday": 1, "day_before_yesterday": 2}

var wholeNumber = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:[,. ]\d{3})+)$`)

// A Puzzle is how somebody named a daily puzzle: by its number, by its date, or by
// how many days ago it was. The zero Puzzle is today's.
type Puzzle struct {
	Text    string // as it was typed
	Number  int
	Date    time.Time // its midnight in UTC
	DaysAgo int
}

// ReadPuzzle reads a number, a date, a word such as "yesterday", or a line that holds a name such as "Clocks #31".
// Empty text means today. It fails with an [Error] of [ErrBadPuzzle] or [ErrAmbiguousDate].
func ReadPuzzle(text string) (Puzzle, error) {
	if text == "" {
		return Puzzle{}, nil
	}
	v, plain := loadVocabulary(), plainText(text)
	if days, ok := v.daysAgo[plain]; ok {
		return Puzzle{Text: text, DaysAgo: days}, nil
	}
	date, err := v.readDate(plain)
	if err != nil {
		return Puzzle{}, &Error{err, text}
	}
	if !date.IsZero() {
		return Puzzle{Text: text, Date: date}, nil
	}
	if number := v.readNumber(plain); number > 0 {
		return Puzzle{Text: text, Number: number}, nil
	}
	return Puzzle{}, &Error{ErrBadPuzzle, text}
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

package input

import (
	"regexp"
	"strconv"
	"strings"
	"time"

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

// These match the shape of a date, in which M stands for the name of a month.
var (
	dateDigits   = regexp.MustCompile(`^[-\d/.,() ]+`)
	compactDate  = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	yearFirst    = regexp.MustCompile(`^(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)$`)
	yearLast     = regexp.MustCompile(`^(\d\d?)([-/. ]) *(\d\d?)[-/. ] *(\d{4})$`)
	shortYear    = regexp.MustCompile(`^(\d\d?)\. ?(\d\d?)\. ?(\d\d)$`)
	dayThenMonth = regexp.MustCompile(`^(\d\d?)[-/. ]*M[-/., ]*(\d{4})$`)
	monthThenDay = regexp.MustCompile(`^M[-/. ]*(\d\d?)[-/., ]+(\d{4})$`)
)

// readDate returns a date, or the id of the message that refuses it. It returns neither for text that does not look like a date.
func (v *vocabulary) readDate(plain string) (_ time.Time, refusal string) {
	// "mar" is Tuesday in "mar 5 mars 2024", and March in "mar 5 2024".
	if _, rest, found := v.weekdays.cut(plain); found {
		if date, refusal := dateFrom(v.dateShape(rest)); refusal != "" || !date.IsZero() {
			return date, refusal
		}
	}
	return dateFrom(v.dateShape(plain))
}

// dateShape replaces the name of a month with M, and the other words of a date with spaces.
// The shape is empty if the text has a word that does not belong in a date.
func (v *vocabulary) dateShape(text string) (shape string, month int) {
	for text != "" {
		if digits := dateDigits.FindString(text); digits != "" {
			shape, text = shape+digits, text[len(digits):]
		} else if named, rest, found := v.months.cut(text); found {
			shape, month, text = shape+"M", named, rest
		} else if _, rest, found := v.weekdays.cut(text); found {
			shape, text = shape+" ", rest
		} else if _, rest, found := v.inDate.cut(text); found {
			shape, text = shape+" ", rest
		} else {
			return "", 0
		}
	}
	return strings.Trim(shape, ".,() "), month
}

func dateFrom(shape string, namedMonth int) (_ time.Time, refusal string) {
	for _, pattern := range []*regexp.Regexp{compactDate, yearFirst} {
		if m := pattern.FindStringSubmatch(shape); m != nil {
			return dateOf(number(m[1]), number(m[2]), number(m[3]))
		}
	}
	for _, pattern := range []*regexp.Regexp{dayThenMonth, monthThenDay} {
		if m := pattern.FindStringSubmatch(shape); m != nil {
			return dateOf(number(m[2]), namedMonth, number(m[1]))
		}
	}
	if m := shortYear.FindStringSubmatch(shape); m != nil {
		return dateOf(2000+number(m[3]), number(m[2]), number(m[1]))
	}
	m := yearLast.FindStringSubmatch(shape)
	if m == nil {
		return time.Time{}, ""
	}
	day, month, dotted := number(m[1]), number(m[3]), m[2] == "."
	if month > 12 {
		day, month = month, day
	}
	date, refusal := dateOf(number(m[4]), month, day)
	// People who write a date with dots put the day first. With other separators, both orders are common.
	if refusal == "" && !dotted && day <= 12 && day != month {
		return time.Time{}, "refuse.date_order"
	}
	return date, refusal
}

// dateOf refuses a day that the calendar does not have.
func dateOf(year, month, day int) (_ time.Time, refusal string) {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return time.Time{}, "refuse.bad_puzzle"
	}
	return date, ""
}

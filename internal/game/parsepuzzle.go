package game

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

var daysAgo = byWord(map[string]int{
	"today,heute,aujourd'hui,aujourd’hui,hoy,hoje,сегодня,今天,今日,오늘": 0,
	"yesterday,gestern,hier,ayer,ontem,вчера,昨天,昨日,어제":              1,
	"vorgestern,avant-hier,anteayer,anteontem,позавчера,前天,一昨日,그저께": 2,
	"tomorrow,morgen,demain,mañana,amanhã,завтра,明天,明日,내일":          -1,
})

var months = byWord(map[string]int{
	"jan,january,januar,janvier,enero,janeiro,января":           1,
	"feb,february,februar,février,febrero,fevereiro,февраля":    2,
	"mar,march,märz,mars,marzo,março,марта":                     3,
	"apr,april,avril,abril,апреля":                              4,
	"may,mai,mayo,maio,мая":                                     5,
	"jun,june,juni,juin,junio,junho,июня":                       6,
	"jul,july,juli,juillet,julio,julho,июля":                    7,
	"aug,august,août,agosto,августа":                            8,
	"sep,sept,september,septembre,septiembre,setembro,сентября": 9,
	"oct,october,oktober,octobre,octubre,outubro,октября":       10,
	"nov,november,novembre,noviembre,novembro,ноября":           11,
	"dec,december,dezember,décembre,diciembre,dezembro,декабря": 12,
})

var (
	bareNumber = regexp.MustCompile(`^(?:(?:puzzle|clocks|wild|no\.?|nr\.?) ?|\+)?(\d+(?:[,. ]\d{3})*)$`)
	// A marked number may stand anywhere in a line. "# 31" alone is one too, but not a heading within a line.
	markedNumber = regexp.MustCompile(`(?:^# |#)(\d+(?:[-/,.]\d+)*)|第 ?(\d[\d,]*) ?[题題期]`)
	wholeNumber  = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:[,. ]\d{3})+)$`)

	weekday      = regexp.MustCompile(`^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?[.,]? `)
	compactDate  = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	yearFirst    = regexp.MustCompile(`^(\d{4}) ?[-–/.年년 ] ?(\d\d?) ?[-–/.月월 ] ?(\d\d?) ?[.日号號일]?$`)
	yearLast     = regexp.MustCompile(`^(\d\d?)[-–/. ] ?(\d\d?)[-–/. ] ?(\d{4})$`)
	dayThenMonth = regexp.MustCompile(`^(\d\d?)(?:st|nd|rd|th|er)?[-/. ]*(?:of |de )?(\pL+)[-/., ]*(?:de )?(\d{4})$`)
	monthThenDay = regexp.MustCompile(`^(\pL+)[-/. ]*(\d\d?)(?:st|nd|rd|th)?[-/., ]+(\d{4})$`)
)

// ParsePuzzle reads a puzzle up to today: a number, a date, a word such as "yesterday",
// or a line that has a name such as "Clocks #31". The name's variant is the caller's to read.
// It fails with an [InputError] of [ErrBadPuzzle], [ErrAmbiguousDate] or [ErrFuturePuzzle].
func ParsePuzzle(text string, today Puzzle) (Puzzle, error) {
	plain := plainText(text)
	puzzle, err := readDate(weekday.ReplaceAllString(plain, ""))
	if days, ok := daysAgo[plain]; ok {
		puzzle = today - Puzzle(days)
	} else if puzzle == 0 {
		puzzle = readNumber(plain)
	}
	switch {
	case err != nil:
		return 0, &InputError{err, text}
	case puzzle < 1:
		return 0, &InputError{ErrBadPuzzle, text}
	case puzzle > today:
		return 0, &InputError{ErrFuturePuzzle, text}
	}
	return puzzle, nil
}

// readNumber returns 0 unless the text gives exactly one puzzle's number.
func readNumber(plain string) (puzzle Puzzle) {
	matches := markedNumber.FindAllStringSubmatch(plain, -1)
	if m := bareNumber.FindStringSubmatch(plain); m != nil {
		matches = append(matches, m)
	}
	for _, m := range matches {
		digits := strings.Join(m[1:], "")
		number, err := strconv.Atoi(strings.NewReplacer(",", "", ".", "", " ", "").Replace(digits))
		if err != nil || number == 0 || !wholeNumber.MatchString(digits) || puzzle != 0 && puzzle != Puzzle(number) {
			return 0
		}
		puzzle = Puzzle(number)
	}
	return puzzle
}

// readDate returns 0 and no error for text that does not look like a date.
func readDate(plain string) (Puzzle, error) {
	digits := func(text string) int {
		n, _ := strconv.Atoi(text)
		return n
	}
	for _, pattern := range []*regexp.Regexp{compactDate, yearFirst} {
		if m := pattern.FindStringSubmatch(plain); m != nil {
			return datedPuzzle(digits(m[1]), digits(m[2]), digits(m[3]))
		}
	}
	if m := dayThenMonth.FindStringSubmatch(plain); m != nil {
		return datedPuzzle(digits(m[3]), months[m[2]], digits(m[1]))
	}
	if m := monthThenDay.FindStringSubmatch(plain); m != nil {
		return datedPuzzle(digits(m[3]), months[m[1]], digits(m[2]))
	}
	m := yearLast.FindStringSubmatch(plain)
	if m == nil {
		return 0, nil
	}
	day, month := digits(m[1]), digits(m[2])
	if month > 12 {
		day, month = month, day
	}
	puzzle, err := datedPuzzle(digits(m[3]), month, day)
	if err == nil && day <= 12 && day != month {
		return 0, ErrAmbiguousDate
	}
	return puzzle, err
}

func datedPuzzle(year, month, day int) (Puzzle, error) {
	puzzle := puzzleOn(year, time.Month(month), day)
	if _, m, d := puzzle.Date().Date(); puzzle < 1 || int(m) != month || d != day {
		return 0, ErrBadPuzzle
	}
	return puzzle, nil
}

package typed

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
	plain := plainText(text)
	if days, ok := daysAgo[plain]; ok || text == "" {
		return Puzzle{Text: text, DaysAgo: days}, nil
	}
	date, err := readDate(weekday.ReplaceAllString(plain, ""))
	if err != nil {
		return Puzzle{}, &Error{err, text}
	}
	if !date.IsZero() {
		return Puzzle{Text: text, Date: date}, nil
	}
	if number := readNumber(plain); number > 0 {
		return Puzzle{Text: text, Number: number}, nil
	}
	return Puzzle{}, &Error{ErrBadPuzzle, text}
}

// readNumber returns 0 unless the text gives exactly one puzzle's number.
func readNumber(plain string) (puzzle int) {
	matches := markedNumber.FindAllStringSubmatch(plain, -1)
	if m := bareNumber.FindStringSubmatch(plain); m != nil {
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

// readDate returns the zero time and no error for text that does not look like a date.
func readDate(plain string) (time.Time, error) {
	digits := func(text string) int {
		n, _ := strconv.Atoi(text)
		return n
	}
	for _, pattern := range []*regexp.Regexp{compactDate, yearFirst} {
		if m := pattern.FindStringSubmatch(plain); m != nil {
			return dateOf(digits(m[1]), digits(m[2]), digits(m[3]))
		}
	}
	if m := dayThenMonth.FindStringSubmatch(plain); m != nil {
		return dateOf(digits(m[3]), months[m[2]], digits(m[1]))
	}
	if m := monthThenDay.FindStringSubmatch(plain); m != nil {
		return dateOf(digits(m[3]), months[m[1]], digits(m[2]))
	}
	m := yearLast.FindStringSubmatch(plain)
	if m == nil {
		return time.Time{}, nil
	}
	day, month := digits(m[1]), digits(m[2])
	if month > 12 {
		day, month = month, day
	}
	date, err := dateOf(digits(m[3]), month, day)
	if err == nil && day <= 12 && day != month {
		return time.Time{}, ErrAmbiguousDate
	}
	return date, err
}

// dateOf refuses a day that the calendar does not have.
func dateOf(year, month, day int) (time.Time, error) {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return time.Time{}, ErrBadPuzzle
	}
	return date, nil
}

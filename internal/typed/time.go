package typed

import (
	"regexp"
	"strconv"
	"strings"
)

// A dayPart is the run of hours that a word such as "pm" allows. Hours from 24 are after midnight.
type dayPart struct{ first, last int }

var dayParts = byWord(map[string]dayPart{
	"a,am,오전":    {0, 11},
	"p,pm,오후,午後": {12, 23},
	// People disagree on what twelve in the morning is.
	"in the morning,morgens,du matin,上午,早上,早晨,清晨,午前,朝,아침": {1, 11},
	"凌晨,새벽":  {0, 6},
	"中午,昼,낮": {11, 15},
	"in the afternoon,nachmittags,下午,午后":     {12, 19},
	"in the evening,abends,du soir,傍晚,夕方,저녁": {16, 23},
	"at night,nachts,晚上,晚,夜里,夜裡,半夜,深夜,夜,밤":   {18, 28},
})

var namedTimes = byWord(map[string]int{
	"noon,midday,12 noon,12:00 noon,mittag,midi,mediodía,meio-dia,полдень,中午,正午,정오":                     12 * 60,
	"midnight,12 midnight,12:00 midnight,mitternacht,minuit,medianoche,meia-noite,полночь,午夜,半夜,真夜中,자정": 0,
})

var (
	// The groups are a word before, the hour, the minutes in three forms, and a word after.
	timePattern = regexp.MustCompile(`^(\D*?) ?(\d\d?)(?:` +
		`(?:[:.]?| ?(?:h|uhr) ?)(\d\d)(?: ?(?:h|hrs?|uhr|min))?|` +
		`:(\d\d):00|` +
		` ?[点點時时시] ?(?:(1刻|3刻|半|반|\d\d?) ?[分분]?|[整钟鐘])?|` +
		` ?(?:h|hs|hrs?|uhr|heures?|horas?|o['’]?clock))? ?(\D*)$`)
	timeLeadIn  = regexp.MustCompile(`^(?:(?:at|um|à|às|a las|в) |每天|毎日|매일) ?`)
	hanNumber   = regexp.MustCompile(`[二三四五]?十[一二三四五六七八九]?|[零〇一二两兩三四五六七八九]`)
	minuteWords = byWord(map[string]int{"1刻": 15, "半,반": 30, "3刻": 45})
	hanDigits   = byWord(map[string]int{"一": 1, "二,两,兩": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9})
)

// ReadTime reads "09:00", "9:30 pm", "21h30", "noon", "晚上9点半" and the like, as minutes after midnight.
// It fails with an [Error] of [ErrBadTime].
func ReadTime(text string) (minutes int, err error) {
	if at, ok := readTime(timeLeadIn.ReplaceAllString(plainText(text), "")); ok {
		return at, nil
	}
	return 0, &Error{ErrBadTime, text}
}

func readTime(plain string) (int, bool) {
	if at, ok := namedTimes[plain]; ok {
		return at, true
	}
	m := timePattern.FindStringSubmatch(hanNumber.ReplaceAllStringFunc(plain, hanToDigits))
	if m == nil || m[1] != "" && m[6] != "" {
		return 0, false
	}
	hour, _ := strconv.Atoi(m[2])
	minute, ok := minuteWords[m[5]]
	if !ok {
		minute, _ = strconv.Atoi(m[3] + m[4] + m[5])
	}
	if word := m[1] + m[6]; word != "" {
		if hour, ok = hourIn(strings.ReplaceAll(word, ".", ""), hour); !ok {
			return 0, false
		}
	}
	if minute > 59 || hour*60+minute > 24*60 {
		return 0, false
	}
	return hour%24*60 + minute, true
}

// hourIn returns the hour of 24 that is meant in the part of the day that word names.
func hourIn(word string, hour int) (int, bool) {
	part, ok := dayParts[word]
	// English's twelve-hour clock has only 1 to 12, whereas 午後0時 and 晚上21点 are usual.
	english := word == "a" || word == "am" || word == "p" || word == "pm"
	if !ok || english && (hour < 1 || hour > 12) {
		return 0, false
	}
	if hour == 0 && part.first == 1 { // Unlike twelve, 午前0時 is clear.
		return 0, true
	}
	for h := part.first; h <= part.last; h++ {
		if h == hour || hour <= 12 && h%12 == hour%12 {
			return h % 24, true
		}
	}
	return 0, false
}

func hanToDigits(number string) string {
	tens, units, found := strings.Cut(number, "十")
	if !found {
		return strconv.Itoa(hanDigits[number])
	}
	return strconv.Itoa(max(hanDigits[tens], 1)*10 + hanDigits[units])
}

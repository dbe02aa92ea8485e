package input

import (
	"regexp"

	"clocksbot/internal/game"
)

const minutesInDay = 24 * 60

// A dayPart is the run of hours that a word such as "pm" allows. Hours from 24 are after midnight.
type dayPart struct {
	first, last int
	twelveHour  bool // Only 1 to 12 go with am and pm, whereas 午後0時 and 晚上21点 are usual.
}

var wholeDay = dayPart{first: 0, last: 24}

// dayParts and fractions map the names in [typed_day_parts] and [typed_fractions] to their values.
var (
	dayParts = map[string]dayPart{
		"am":          {0, 11, true},
		"pm":          {12, 23, true},
		"before_noon": {0, 11, false},
		"after_noon":  {12, 23, false},
		"before_dawn": {0, 6, false},
		"morning":     {1, 11, false}, // People disagree on what twelve in the morning is.
		"midday":      {11, 17, false},
		"afternoon":   {12, 21, false},
		"evening":     {16, 24, false},
		"night":       {18, 29, false},
	}
	fractions = map[string]int{"quarter_past": 15, "half_past": 30, "three_quarters_past": 45, "quarter_to": -15, "half_to": -30}
)

var (
	// The groups are the hour, the minutes with or without seconds, and the rest of the text.
	clockDigits  = regexp.MustCompile(`^(\d\d?)(?::(\d\d):00|[:.]?(\d\d))? ?([^\d ].*)?$`)
	minuteDigits = regexp.MustCompile(`^(\d\d?) ?`)
)

// ReadTime reads "09:00", "9:30 pm", "21h30", "noon", "halb neun", "晚上9点半" and the like.
func ReadTime(text string) (game.TimeOfDay, error) {
	v := loadVocabulary()
	plain := v.aroundTime.skip(timeText(text))
	if at, ok := v.readTime(plain, wholeDay); ok {
		return at, nil
	}
	if part, rest, found := v.dayParts.cut(plain); found {
		if at, ok := v.readTime(v.aroundTime.skip(rest), part); ok {
			return at, nil
		}
	}
	return 0, game.RefuseText("refuse.bad_time", text)
}

// readTime reads a time in the given part of the day. If that is the whole day, the text may end with a part.
func (v *vocabulary) readTime(text string, part dayPart) (game.TimeOfDay, bool) {
	hour, minutes, rest, ok := v.cutClock(text)
	if part == wholeDay {
		if named, after, found := v.dayParts.cut(rest); found {
			part, rest = named, after
		}
	}
	if !ok || v.aroundTime.skip(rest) != "" || minutes > 59 {
		return 0, false
	}
	hour, ok = part.hour(hour)
	at := game.TimeOfDay(hour*60 + minutes)
	return (at + minutesInDay) % minutesInDay, ok && at <= minutesInDay
}

// cutClock reads an hour and its minutes from the start of the text. The minutes of "quarter to nine" are negative.
func (v *vocabulary) cutClock(text string) (hour, minutes int, rest string, ok bool) {
	hasMinutes := false
	if _, _, isHour := v.hours.cut(text); !isHour { // 半夜 (midnight) begins with 半 (half).
		minutes, text, hasMinutes = v.fractions.cut(text)
	}
	if m := clockDigits.FindStringSubmatch(text); m != nil {
		hour, rest = number(m[1]), m[4]
		if digits := m[2] + m[3]; digits != "" {
			return hour, number(digits), v.minuteUnit.skip(v.hourUnit.skip(rest)), !hasMinutes
		}
	} else if hour, rest, ok = v.hours.cut(text); !ok {
		return 0, 0, "", false
	}
	_, rest, hasUnit := v.hourUnit.cut(rest)
	if hasMinutes {
		return hour, minutes, rest, true
	}
	if minutes, rest, found := v.fractions.cut(rest); found {
		return hour, minutes, rest, true
	}
	// Without a word between them, two numbers such as "9 10" are not a time.
	_, after, joined := v.beforeMinutes.cut(rest)
	if m := minuteDigits.FindStringSubmatch(after); m != nil && (hasUnit || joined) {
		return hour, number(m[1]), v.minuteUnit.skip(after[len(m[0]):]), true
	}
	return hour, 0, rest, true
}

// hour returns the hour of 24 that is meant by an hour said in this part of the day.
func (p dayPart) hour(said int) (int, bool) {
	switch {
	case p == wholeDay:
		return said, true
	case p.twelveHour && (said < 1 || said > 12):
		return 0, false
	case said == 0 && p.first == 1: // Unlike twelve in the morning, 午前0時 is clear.
		return 0, true
	}
	for h := p.first; h <= p.last; h++ {
		if h == said || said <= 12 && h%12 == said%12 {
			return h % 24, true
		}
	}
	return 0, false
}

package game

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"clocksbot/internal/zone"
)

// A TimeOfDay is a wall-clock time, in minutes after 00:00.
type TimeOfDay int

var timePattern = regexp.MustCompile(`^(\d\d?)(?:[:.h]?(\d\d)|[h点點])? *(?:([ap])\.?m\.?)?$`)

// ParseTimeOfDay reads "09:00", "9am", "9:30 pm" or "21.30".
// It fails with an [InputError] of [ErrBadTime].
func ParseTimeOfDay(text string) (TimeOfDay, error) {
	m := timePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(norm.NFKC.String(text))))
	if m == nil {
		return 0, &InputError{ErrBadTime, text}
	}
	hour, _ := strconv.Atoi(m[1])
	minute, _ := strconv.Atoi(m[2])
	half := m[3]
	if hour > 23 || minute > 59 || half != "" && (hour < 1 || hour > 12) {
		return 0, &InputError{ErrBadTime, text}
	}
	if half != "" {
		hour %= 12
	}
	if half == "p" {
		hour += 12
	}
	return TimeOfDay(hour*60 + minute), nil
}

func (t TimeOfDay) String() string { return fmt.Sprintf("%02d:%02d", t/60, t%60) }

// on returns the first instant at which the clocks of z show t or later on the
// puzzle's date. Daylight saving may skip that time, or pass it twice.
func (t TimeOfDay) on(p Puzzle, z zone.Zone) time.Time {
	wall := p.Date().Add(time.Duration(t) * time.Minute)
	// Follow the zone's periods, from before the earliest that the time can be.
	for at := wall.Add(-15 * time.Hour).In(z.Location()); ; {
		_, offset := at.Zone()
		_, end := at.ZoneBounds()
		reached := wall.Add(-time.Duration(offset) * time.Second)
		if reached.Before(at) {
			return at.UTC()
		}
		if end.IsZero() || reached.Before(end) || !end.After(at) {
			return reached
		}
		at = end
	}
}

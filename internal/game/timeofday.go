package game

import (
	"fmt"
	"time"
)

// A TimeOfDay is a wall-clock time, in minutes after 00:00.
type TimeOfDay int

func (t TimeOfDay) String() string { return fmt.Sprintf("%02d:%02d", t/60, t%60) }

// on returns the first instant at which the clocks of z show t or later on the
// puzzle's date. Daylight saving may skip that time, or pass it twice.
func (t TimeOfDay) on(p Puzzle, z Zone) time.Time {
	wall := p.Date().Add(time.Duration(t) * time.Minute)
	// Step through the zone's periods of constant offset, starting before the earliest instant that could match.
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

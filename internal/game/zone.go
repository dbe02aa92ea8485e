package game

import (
	_ "embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // The image has no zone files.
)

// A Zone is a named time zone. The zero Zone is unset and keeps UTC's time.
type Zone struct {
	name     string
	location *time.Location
}

// IsSet reports whether somebody chose the zone.
func (z Zone) IsSet() bool { return z.name != "" }

// Name returns what [LoadZone] takes: empty when unset.
func (z Zone) Name() string { return z.name }

// String returns the name to show.
func (z Zone) String() string { return z.OrUTC().name }

// OrUTC returns z if it is set, and otherwise a set zone of UTC.
func (z Zone) OrUTC() Zone {
	if z.IsSet() {
		return z
	}
	return Zone{"UTC", time.UTC}
}

// Location returns the zone's rules.
func (z Zone) Location() *time.Location { return z.OrUTC().location }

// ZoneNames lists the zones of the IANA database, as Go's lib/time/zoneinfo.zip has them.
//
//go:embed zones.txt
var ZoneNames string

// locations loads each zone on first use, and once: a leaderboard asks for thousands.
var locations = sync.OnceValue(func() map[string]func() (*time.Location, error) {
	loaders := map[string]func() (*time.Location, error){}
	for name := range strings.FieldsSeq(ZoneNames) {
		loaders[name] = sync.OnceValues(func() (*time.Location, error) { return time.LoadLocation(name) })
	}
	return loaders
})

// LoadZone returns the zone that has exactly this [Zone.Name].
func LoadZone(name string) (Zone, error) {
	if name == "" {
		return Zone{}, nil
	}
	if load, known := locations()[name]; known {
		location, err := load()
		return Zone{name, location}, err
	}
	if z, ok := ZoneAtOffset(name); ok {
		return z, nil
	}
	return Zone{}, fmt.Errorf("unknown time zone %q", name)
}

var offsetPattern = regexp.MustCompile(`^(?i:utc|gmt)? *([+-]) *(\d\d?)(?::?(00|30|45))?$`)

// ZoneAtOffset reads "UTC+8", "GMT-3:30" or "+0530", within the offsets in use.
func ZoneAtOffset(text string) (Zone, bool) {
	m := offsetPattern.FindStringSubmatch(text)
	if m == nil {
		return Zone{}, false
	}
	hours, _ := strconv.Atoi(m[2])
	minutes, _ := strconv.Atoi(m[3])
	name, offset := "UTC"+m[1]+strconv.Itoa(hours), hours*60+minutes
	if minutes != 0 {
		name += ":" + m[3]
	}
	if m[1] == "-" {
		offset = -offset
	}
	if offset == 0 {
		return Zone{}.OrUTC(), true
	}
	return Zone{name, time.FixedZone(name, offset*60)}, -12*60 <= offset && offset <= 14*60
}

// A TimeOfDay is a wall-clock time, in minutes after 00:00.
type TimeOfDay int

func (t TimeOfDay) String() string { return fmt.Sprintf("%02d:%02d", t/60, t%60) }

// On returns the first instant at which the clocks of z show t or later on the
// puzzle's date. Daylight saving may skip that time, or pass it twice.
func (t TimeOfDay) On(p Puzzle, z Zone) time.Time {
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

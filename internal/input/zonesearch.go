package input

import (
	"regexp"
	"slices"
	"strings"

	"clocksbot/internal/game"

	"golang.org/x/text/unicode/norm"
)

// FindZone reads a zone's name, abbreviation, city, country or offset, or a label of the picker.
// It does not choose among several [Zones].
func FindZone(text string) (game.Zone, bool) {
	if zones := Zones(text); len(zones) == 1 {
		return zones[0], true
	}
	return game.Zone{}, false
}

// labelClock is the time that the picker shows after a name.
var labelClock = regexp.MustCompile(`\s*\(\d\d?:\d\d\)$`)

// Zones returns the zones that the whole text may mean, likeliest first.
func Zones(text string) (zones []game.Zone) {
	text = labelClock.ReplaceAllString(strings.Trim(norm.NFKC.String(text), " \t\r\n`"), "")
	if z, ok := typedOffset(text); ok {
		return []game.Zone{z}
	}
	for _, name := range loadVocabulary().zones.read(placeText(text)) {
		if z, err := game.LoadZone(name); err == nil {
			zones = append(zones, z)
		}
	}
	return zones
}

func (x index) read(key string) []string {
	for _, key := range []string{key, x.aroundPlace.ReplaceAllString(key, "")} {
		for _, list := range []entries{x.spoken, x.full, x.places, x.cities} {
			if zones := list.first(key); zones != nil {
				return zones
			}
		}
		if zones := x.country(key); zones != nil {
			return zones
		}
		if zones := x.qualifiedCity(key); zones != nil {
			return zones
		}
	}
	return nil
}

// country returns the zones of every country with that name, because one name can mean two countries in different languages.
func (x index) country(key string) (zones []string) {
	for _, e := range x.countries {
		if e.key != key {
			continue
		}
		for name := range strings.FieldsSeq(e.zones) {
			if !slices.Contains(zones, name) {
				zones = append(zones, name)
			}
		}
	}
	return zones
}

// qualifiedCity reads a city beside its region or country. They must agree: London, Canada is not in England.
func (x index) qualifiedCity(key string) []string {
	for _, city := range slices.Concat(x.places, x.cities) {
		for _, cut := range []func(string, string) (string, bool){strings.CutPrefix, strings.CutSuffix} {
			rest, found := cut(key, city.key)
			if !found {
				continue
			}
			for name := range strings.FieldsSeq(city.zones) {
				if x.liesIn(name, strings.Trim(rest, "/")) {
					return []string{name}
				}
			}
		}
	}
	return nil
}

// liesIn reports whether key names one or two areas that hold the zone, such as "Europe" or "TX, USA".
func (x index) liesIn(name, key string) bool {
	continent, _, _ := strings.Cut(name, "/")
	areas := []string{placeText(continent)}
	for _, area := range x.within {
		if strings.Contains(key, area.key) && slices.Contains(strings.Fields(area.zones), name) {
			areas = append(areas, area.key)
		}
	}
	return slices.ContainsFunc(areas, func(area string) bool {
		rest, found := strings.CutPrefix(key, area)
		return found && (rest == "" || slices.Contains(areas, rest))
	})
}

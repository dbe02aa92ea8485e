package input

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"clocksbot/internal/game"
)

// labelClock is the time that the picker shows after a name.
var labelClock = regexp.MustCompile(`\s*\(\d\d?:\d\d\)$`)

// Zones returns the zones that the whole text may mean, likeliest first.
// It reads a zone's name, abbreviation, city, country or offset, or a label of the picker.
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

// decimals turns fractions of an hour into minutes; "5.30" is how some write 5:30.
var decimals = strings.NewReplacer(".00", "", ".0", "", ".50", ":30", ".5", ":30", ".75", ":45", ".30", ":30", ".45", ":45")

var decimalPattern = regexp.MustCompile(`[.,](00?|50?|75|30|45)$`)

// asMinus turns every dash into a hyphen. A Japanese keyboard gives ー for that key.
func asMinus(r rune) rune {
	if unicode.Is(unicode.Dash, r) || strings.ContainsRune("ー˗⁃─➖", r) {
		return '-'
	}
	return r
}

// typedOffset also reads "UTC+5.5", "(UTC+08:00)" and any kind of dash.
func typedOffset(text string) (game.Zone, bool) {
	text = strings.Map(asMinus, text)
	return game.ZoneAtOffset(decimalPattern.ReplaceAllStringFunc(strings.Trim(text, "() "), func(fraction string) string {
		return decimals.Replace("." + fraction[1:])
	}))
}

// SuggestZones returns up to limit zones for a partly typed text, best first.
func SuggestZones(text string, limit int) []game.Zone {
	var zones []game.Zone
	add := func(names string) {
		for name := range strings.FieldsSeq(names) {
			if len(zones) >= limit || slices.ContainsFunc(zones, func(z game.Zone) bool { return z.Name() == name }) {
				continue
			}
			if z, err := game.LoadZone(name); err == nil {
				zones = append(zones, z)
			}
		}
	}
	key := placeText(text)
	if key == "" {
		add(popular)
		return zones
	}
	for _, z := range Zones(text) {
		add(z.Name())
	}
	matches := loadVocabulary().zones.partly(key)
	if len(key) > 1 {
		favourites := strings.Fields(popular)
		for _, names := range matches {
			if slices.Contains(favourites, names) {
				add(names)
			}
		}
	}
	for _, names := range matches {
		add(names)
	}
	return zones
}

// partly returns the zones of each entry that key begins, and then of those that contain it.
func (x index) partly(key string) (matches []string) {
	lists := []entries{x.cities, x.places}
	if len(key) > 2 { // Nearly any two letters begin the name of some country in some language, so wait for three.
		lists = []entries{x.spoken, x.cities, x.places, x.countries}
	}
	for _, list := range lists {
		for _, e := range list {
			if strings.HasPrefix(e.key, key) {
				matches = append(matches, e.zones)
			}
		}
	}
	inside := len(key) > 3 && x.spoken.first(key) == nil
	for _, e := range x.full {
		offered := e.zones == "UTC" || strings.Contains(e.key, "/") && !strings.HasPrefix(e.key, "etc/")
		if offered && (strings.HasPrefix(e.key, key) || inside && strings.Contains(e.key, key)) {
			matches = append(matches, e.zones)
		}
	}
	return matches
}

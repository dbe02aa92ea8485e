package zone

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Find reads a zone's name, abbreviation, city, country or offset, or a label of the picker.
// It does not choose among several [Meanings].
func Find(text string) (Zone, bool) {
	if zones := Meanings(text); len(zones) == 1 {
		return zones[0], true
	}
	return Zone{}, false
}

// labelClock is the time that the picker shows after a name.
var labelClock = regexp.MustCompile(`\s*\(\d\d?:\d\d\)$`)

// Meanings returns the zones that the whole text may mean, likeliest first.
func Meanings(text string) (zones []Zone) {
	text = labelClock.ReplaceAllString(strings.Trim(norm.NFKC.String(text), " \t\r\n`"), "")
	if z, ok := typedOffset(text); ok {
		return []Zone{z}
	}
	for _, name := range lookup().read(fold(text)) {
		if z, err := Load(name); err == nil {
			zones = append(zones, z)
		}
	}
	return zones
}

// timeWords surround a place in "Eastern Standard Time", "北京时间" or "hora de Madrid", once folded.
var timeWords = regexp.MustCompile(`^(horade|horariode|heurede)|((standard|daylight(savings?)?|summer)?time(zone)?|(标准|標準)?(时间|時間|时区|時區)|標準時|zeit|` + fold("시간") + `)$`)

func (x index) read(key string) []string {
	for _, key := range []string{key, timeWords.ReplaceAllString(key, "")} {
		for _, list := range []entries{x.spoken, x.full, x.cities} {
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

// country gathers every country of that name, as languages may use one name for two.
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
	for _, city := range x.cities {
		for _, cut := range []func(string, string) (string, bool){strings.CutPrefix, strings.CutSuffix} {
			rest, found := cut(key, city.key)
			if !found {
				continue
			}
			region, _, _ := strings.Cut(city.zones, "/")
			if rest = strings.Trim(rest, "/"); rest == fold(region) || slices.Contains(x.within.first(rest), city.zones) {
				return []string{city.zones}
			}
		}
	}
	return nil
}

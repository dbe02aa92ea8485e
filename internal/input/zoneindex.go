package input

import (
	_ "embed"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"clocksbot/internal/game"
)

// countryTable has a line for each country: its zones, those that differ, and its names.
//
//go:generate go run generate.go
//go:embed countries.tsv
var countryTable string

// An entry is a folded text and the zones it may mean, separated by spaces.
type entry struct{ key, zones string }

type entries []entry

// first returns the zones of the first entry with this key.
func (list entries) first(key string) []string {
	for _, e := range list {
		if e.key == key {
			return strings.Fields(e.zones)
		}
	}
	return nil
}

type index struct {
	spoken, full, countries entries
	cities                  entries        // the cities that zones are named after
	places                  entries        // the names in the language files
	within                  entries        // every zone of each country and region
	aroundPlace             *regexp.Regexp // the words around a place in "Eastern Standard Time" or "hora de Madrid"
}

// notCities are the last parts of old zone names, such as Australia/West, that should not be matched as cities.
var notCities = strings.Fields("North South East West Central Eastern Mountain Pacific Atlantic General Continental Victoria")

func newIndex(all map[string]section) (x index) {
	places := tableOf(all["typed_places"], placeText, func(zones string) string { return zones })
	for _, key := range slices.Sorted(maps.Keys(places)) {
		x.places = append(x.places, entry{key, places[key]})
	}
	for zones, regions := range all["typed_regions"] {
		for _, region := range regions {
			x.within = append(x.within, entry{placeText(region), zones})
		}
	}
	x.aroundPlace = regexp.MustCompile("^" + anyOf(all["typed"]["before_place"], placeText) + "|" + anyOf(all["typed"]["after_place"], placeText) + "$")
	x.aroundPlace.Longest()
	for _, s := range spoken {
		for name := range strings.SplitSeq(s.names, "|") {
			x.spoken = append(x.spoken, entry{placeText(name), s.zones})
		}
	}
	for name := range strings.FieldsSeq(game.ZoneNames) {
		x.full = append(x.full, entry{placeText(name), name})
		// A bare "GMT+15" must not find Etc's zones, whose signs are reversed.
		if city := path.Base(name); city != name && !strings.HasPrefix(name, "Etc/") && !slices.Contains(notCities, city) {
			x.cities = append(x.cities, entry{placeText(city), name})
		}
	}
	for line := range strings.Lines(countryTable) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		called := strings.Split(columns[2], "|")
		for _, name := range append(called, all["typed_countries"][called[0]]...) {
			key := placeText(name)
			x.within = append(x.within, entry{key, columns[0]})
			x.countries = append(x.countries, entry{key, columns[1]})
		}
	}
	return x
}

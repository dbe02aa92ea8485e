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
//go:generate go run ../testing/zonedata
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

const popular = `UTC America/Los_Angeles America/Denver America/Chicago America/New_York
	America/Sao_Paulo Europe/London Europe/Berlin Europe/Kyiv Europe/Moscow Africa/Lagos Asia/Dubai
	Asia/Kolkata Asia/Jakarta Asia/Shanghai Asia/Hong_Kong Asia/Taipei Asia/Singapore Asia/Tokyo
	Australia/Sydney Pacific/Auckland`

// spoken maps zones to the international abbreviations and names of their times. Each is a place, so that "EST"
// follows daylight saving as its speaker does. A name with several zones makes the bot ask which is meant.
// Cities, and names in other languages, are in the language files.
var spoken = []struct{ zones, names string }{
	{"America/New_York", "ET|EST|EDT|Eastern|US Eastern|East Coast"},
	{"America/Chicago", "CT|CDT|Central|US Central"},
	{"America/Denver", "MT|MDT|Mountain|US Mountain"},
	{"America/Denver America/Phoenix", "MST"},
	{"America/Los_Angeles", "PT|PST|PDT|Pacific|US Pacific|West Coast"},
	{"America/Anchorage", "AKT|AKST|AKDT|Alaska"},
	{"Pacific/Honolulu", "HST|Hawaii"},
	{"America/Halifax", "ADT"},
	{"America/Halifax America/Puerto_Rico", "Atlantic"},
	{"America/Halifax America/Puerto_Rico Asia/Riyadh", "AST"},
	{"America/St_Johns", "NST|NDT|Newfoundland"},
	{"America/Chicago Asia/Shanghai Asia/Taipei America/Mexico_City", "CST"},
	{"America/Sao_Paulo", "BRT|Brasilia"},
	{"America/Argentina/Buenos_Aires", "ART"},
	{"Europe/London", "BST|British|UK|Britain|Great Britain|England|Scotland|Wales|Northern Ireland"},
	{"Europe/Lisbon", "WET|Western European"},
	{"Europe/Berlin", "CET|CEST|MET|Central European"},
	{"Europe/Athens", "EET|EEST|Eastern European"},
	{"Europe/Moscow", "MSK"},
	{"Europe/Prague", "Czech Republic"},
	{"Europe/Amsterdam", "Holland"},
	{"Europe/Istanbul", "TRT|Türkiye"},
	{"Africa/Lagos", "WAT|West Africa"},
	{"Africa/Maputo", "CAT|Central Africa"},
	{"Africa/Nairobi", "EAT|East Africa"},
	{"Africa/Johannesburg", "SAST"},
	{"Asia/Kolkata Asia/Jerusalem Europe/Dublin", "IST"},
	{"America/New_York Asia/Tbilisi", "Georgia"},
	{"Asia/Dubai", "GST|Gulf|UAE"},
	{"Asia/Karachi", "PKT"},
	{"Asia/Kathmandu", "NPT"},
	{"Asia/Bangkok", "ICT|Indochina"},
	{"Asia/Jakarta", "WIB"},
	{"Asia/Makassar", "WITA"},
	{"Asia/Jayapura", "WIT"},
	{"Asia/Singapore", "SGT"},
	{"Asia/Kuala_Lumpur", "MYT"},
	{"Asia/Manila", "PHT"},
	{"Asia/Hong_Kong", "HKT"},
	{"Asia/Tokyo", "JST"},
	{"Asia/Seoul", "KST|Korea"},
	{"Australia/Sydney", "AEDT"},
	{"Australia/Sydney Australia/Brisbane", "AET|AEST|Australian Eastern"},
	{"Australia/Adelaide", "ACDT"},
	{"Australia/Adelaide Australia/Darwin", "ACST|Australian Central"},
	{"Australia/Perth", "AWST|Australian Western"},
	{"Pacific/Auckland", "NZT|NZST|NZDT"},
	{"UTC", "Coordinated Universal|Greenwich Mean"},
}

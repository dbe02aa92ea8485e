package input

import (
	"slices"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/casefile"
)

func TestFindReadsNamesCitiesAndOffsets(t *testing.T) {
	january := time.Date(2026, 1, 15, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		" europe/BERLIN ": "Europe/Berlin +01:00",
		"new york":        "America/New_York -05:00",
		"São Paulo":       "America/Sao_Paulo -03:00",
		"北京":              "Asia/Shanghai +08:00",
		"utc":             "UTC +00:00",
		"UTC-0":           "UTC +00:00",
		"utc+8":           "UTC+8 +08:00",
		"ＵＴＣ＋８":           "UTC+8 +08:00",
		"GMT − 3:30":      "UTC-3:30 -03:30",
		"+0545":           "UTC+5:45 +05:45",
	} {
		z, ok := findZone(text)
		stored, err := game.LoadZone(z.Name())
		if got := stored.String() + january.In(stored.Location()).Format(" -07:00"); !ok || err != nil || got != want {
			t.Errorf("findZone(%q) = %s, %v, %v; want %s", text, got, ok, err, want)
		}
	}
	for _, text := range []string{"", "Mars/Olympus", "UTC+15", "GMT-13", "Local", "../etc/passwd", "Europe"} {
		if z, ok := findZone(text); ok {
			t.Errorf("findZone(%q) = %v", text, z)
		}
	}
}

func TestEveryListedZoneLoads(t *testing.T) {
	for name := range strings.FieldsSeq(game.ZoneNames + popular) {
		if _, err := game.LoadZone(name); err != nil {
			t.Error(err)
		}
	}
}

func TestSuggestPutsCitiesFirstAndKeepsTheLimit(t *testing.T) {
	if got := SuggestZones("berl", 25); len(got) != 1 || got[0].Name() != "Europe/Berlin" {
		t.Errorf("berl suggests %v", got)
	}
	if got := SuggestZones("a", 25); len(got) != 25 || got[0].Name() != "Africa/Abidjan" {
		t.Errorf("a suggests %v", got)
	}
}

func joined(zones []game.Zone) string {
	var all []string
	for _, z := range zones {
		all = append(all, z.Name())
	}
	return strings.Join(all, " ")
}

// expectMeanings takes a map from zones to the texts that should mean them, separated by "|".
func expectMeanings(t *testing.T, cases map[string]string) {
	t.Helper()
	for want, texts := range cases {
		for text := range strings.SplitSeq(texts, "|") {
			if got := joined(Zones(text)); got != want {
				t.Errorf("%q means %q, want %q", text, got, want)
			}
		}
	}
}

func TestMeaningsOfEachKindOfName(t *testing.T) {
	expectMeanings(t, map[string]string{
		"America/New_York":                    "est|Eastern Standard Time|Boston, USA|美东时间",
		"Europe/Berlin":                       "CEST|Germany|德国|德國|Alemania|Alemanha|Allemagne|Deutschland|Германия|ドイツ|독일",
		"Asia/Shanghai":                       "中国北京|China Standard Time|asia/shenzhen",
		"UTC+5:45":                            "utc+5,75|(GMT+05:45)|+5.45",
		"Australia/Sydney Australia/Brisbane": "AEST",
		"":                                    "West|London Canada|Europe/Beijing|UTC+5.3|UTC+14.5|time|GMT+15",
	})
}

func TestSuggestRanksTheLikelyFirst(t *testing.T) {
	for text, want := range map[string]string{"ind": "Asia/Kolkata", "India": "Asia/Kolkata", "PT": "America/Los_Angeles", "lon": "Europe/London"} {
		if got := joined(SuggestZones(text, 25)); !strings.HasPrefix(got, want) || strings.Contains(got, "Egypt") {
			t.Errorf("%q suggests %s", text, got)
		}
	}
}

func TestEveryZoneInTheTablesLoads(t *testing.T) {
	x := loadVocabulary().zones
	for _, e := range slices.Concat(x.spoken, x.places, x.countries, x.within) {
		for name := range strings.FieldsSeq(e.zones) {
			if _, err := game.LoadZone(name); err != nil {
				t.Error(err)
			}
		}
	}
}

func readsBack(t *testing.T, z game.Zone) {
	t.Helper()
	for _, text := range []string{z.String(), z.String() + " (14:00)"} {
		if got, _ := findZone(text); got.Name() != z.Name() {
			t.Errorf("%q reads back as %q", text, got.Name())
		}
	}
}

func TestEveryNameAndLabelReadsBack(t *testing.T) {
	// These still load from a store, but typed they mean a place, or UTC.
	retired := strings.Fields("EST MST HST CET EET MET WET GMT+0 GMT-0")
	for name := range strings.FieldsSeq(game.ZoneNames + " UTC-12 UTC-3:30 UTC+5:45 UTC+14") {
		if z, _ := game.LoadZone(name); !slices.Contains(retired, name) {
			readsBack(t, z)
		}
	}
}

func FuzzWhatIsOfferedReadsBack(f *testing.F) {
	for _, text := range []string{"EST", "Brazil", "北京时间", "(UTC+5.5)", "Europe/Berlin (14:00)", "gmt", "ce"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		offered := SuggestZones(text, 25)
		if z, ok := findZone(text); ok && (len(offered) == 0 || offered[0].Name() != z.Name()) {
			t.Errorf("%q finds %v but offers %v", text, z, offered)
		}
		for _, z := range offered {
			readsBack(t, z)
		}
	})
}

func TestTypedCases(t *testing.T) {
	for line := range casefile.Typed() {
		f := strings.Split(strings.TrimSpace(line), "\t")
		if f[0] != "timezone" {
			continue
		}
		want, several := strings.CutPrefix(f[2], "offers ")
		if z, ok := findZone(f[1]); ok == several || ok && z.Name() != want {
			t.Errorf("findZone(%q) = %v, %v; want %s", f[1], z, ok, f[2])
		}
		for name := range strings.FieldsSeq(want) {
			if got := joined(SuggestZones(f[1], 25)); !strings.Contains(got, name) {
				t.Errorf("%q suggests %s, without %s", f[1], got, name)
			}
		}
	}
}

func TestNoPlaceHasTwoMeanings(t *testing.T) {
	x := loadVocabulary().zones
	for _, place := range x.places {
		key, zones := place.key, place.zones
		for _, other := range slices.Concat(x.spoken.first(key), x.full.first(key), x.cities.first(key), x.country(key)) {
			if !slices.Contains(strings.Fields(zones), other) {
				t.Errorf("%q is listed under %s, but also means %s", key, zones, other)
			}
		}
	}
}

func TestEveryListedPlaceAndCountryIsFound(t *testing.T) {
	all := readWords()
	for zones, places := range all["typed_places"] {
		for _, place := range places {
			if got := joined(Zones(place)); got != zones {
				t.Errorf("%q means %q, want %q", place, got, zones)
			}
		}
	}
	for country, others := range all["typed_countries"] {
		for _, other := range others {
			if got, want := loadVocabulary().zones.country(placeText(other)), loadVocabulary().zones.country(placeText(country)); want == nil || !slices.Equal(got, want) {
				t.Errorf("%q means %v, but %q means %v", other, got, country, want)
			}
		}
	}
}

func TestPlacesAreReadAsPeopleWriteThem(t *testing.T) {
	expectMeanings(t, map[string]string{
		"Europe/Berlin":                        "munchen|München, Deutschland|Köln|MEZ|Мюнхен|慕尼黑",
		"Europe/Moscow":                        "Санкт–Петербург|московское время|St Petersburg, Russia",
		"Europe/Paris":                         "パリ|heure de Paris",
		"Asia/Tokyo":                           "Osaka|大阪市|東京都|日本時間|Tóquio",
		"Asia/Seoul":                           "부산광역시|서울시|한국 시간",
		"America/New_York":                     "New York City|Washington, D.C.|Portland, ME|Miami, Florida",
		"America/Chicago":                      "Austin, TX, USA|Chicago IL",
		"America/Sao_Paulo":                    "horário de Brasília|São Paulo - SP",
		"America/Panama":                       "Ciudad de Panamá",
		"America/Costa_Rica":                   "San José, Costa Rica",
		"America/Bahia America/El_Salvador":    "Salvador",
		"America/Los_Angeles America/New_York": "Portland",
		"UTC+8":                                "东八区|東8區|东八区时间",
		"UTC-3":                                "GMT‐3|GMT‑3|GMT‒3|GMT–3|UTC — 3|UTC―3|UTC−3|ＵＴＣ－３|UTCー3|UTC➖3|西三区",
		"":                                     "バリ|Paris, TX|Boston, CA|Munich, France|NY NY NY NY|city",
	})
}

func TestSuggestCompletesPlacesInAnyLanguage(t *testing.T) {
	for text, want := range map[string]string{"münc": "Europe/Berlin", "Новосиб": "Asia/Novosibirsk", "名古": "Asia/Tokyo"} {
		if got := joined(SuggestZones(text, 25)); got != want {
			t.Errorf("%q suggests %s", text, got)
		}
	}
}

// findZone returns the zone that a text means, unless it has none or several.
func findZone(text string) (game.Zone, bool) {
	if zones := Zones(text); len(zones) == 1 {
		return zones[0], true
	}
	return game.Zone{}, false
}

package input

import (
	"slices"
	"strings"
	"testing"
)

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

package input

import (
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"clocksbot/render/locales"
)

func TestAWordWithTwoMeaningsIsAnError(t *testing.T) {
	all := Sections{}
	all.add(Sections{"months": {"11": {"Listopad"}}})
	all.add(Sections{"months": {"11": {"listopad", "studeni"}}})
	if got, err := all["months"].ByWord(strings.ToLower); err != nil || len(got) != 2 || got["listopad"] != "11" {
		t.Errorf("two languages that agree give %v, %v", got, err)
	}
	all.add(Sections{"months": {"10": {"LISTOPAD"}}})
	if _, err := all["months"].ByWord(strings.ToLower); err == nil || !strings.Contains(err.Error(), `both "10" and "11"`) {
		t.Errorf("two languages that disagree give %v", err)
	}
}

// A misspelt section or meaning would otherwise be ignored. The zone package checks the keys that name places.
func TestEveryLanguageUsesTheSectionsAndMeaningsOfEnglish(t *testing.T) {
	languages := map[string]Sections{}
	for _, file := range Must(locales.Read()) {
		var own Sections
		if _, err := toml.Decode(file.Typed, &own); err != nil {
			t.Fatalf("%s: %v", file.Locale, err)
		}
		languages[file.Locale] = own
	}
	ofPlaces := []string{"typed_places", "typed_regions", "typed_countries"}
	for locale, own := range languages {
		if len(own["typed"]["off"]) == 0 {
			t.Errorf("%s has no word for off", locale)
		}
		for name, section := range own {
			for meaning := range section {
				if _, known := languages["en"][name][meaning]; !known && !slices.Contains(ofPlaces, name) {
					t.Errorf("%s has the unknown %s.%s", locale, name, meaning)
				}
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		Must(ReadWords())
	}
}

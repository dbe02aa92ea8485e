package input

import (
	"iter"
	"maps"
	"slices"
	"testing"

	"github.com/BurntSushi/toml"

	"clocksbot/render/locales"
)

func TestNoWordIsEmptyOrHasTwoMeanings(t *testing.T) {
	all := readWords()
	for name, spelling := range map[string]func(string) string{
		"typed_days": plainText, "typed_months": plainText, "typed_places": placeText,
		"typed_hours": timeText, "typed_fractions": timeText, "typed_day_parts": timeText,
	} {
		meanings := tableOf(all[name], spelling, func(meaning string) string { return meaning })
		for meaning, words := range all[name] {
			for _, word := range words {
				if other := meanings[spelling(word)]; other != meaning || spelling(word) == "" {
					t.Errorf("in %s, %q is empty, or means both %q and %q", name, word, meaning, other)
				}
			}
		}
	}
}

func TestEveryMeaningHasAValue(t *testing.T) {
	all := readWords()
	for name, known := range map[string]iter.Seq[string]{
		"typed_days": maps.Keys(daysAgo), "typed_fractions": maps.Keys(fractions), "typed_day_parts": maps.Keys(dayParts),
	} {
		if got, want := slices.Sorted(maps.Keys(all[name])), slices.Sorted(known); !slices.Equal(got, want) {
			t.Errorf("%s has %v, want %v", name, got, want)
		}
	}
}

// A misspelt section or meaning would otherwise be ignored. The zone package checks the keys that name places.
func TestEveryLanguageUsesTheSectionsAndMeaningsOfEnglish(t *testing.T) {
	languages := map[string]map[string]section{}
	files, err := locales.Read()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		var own map[string]section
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
		readWords()
	}
}

package render

import (
	"testing"

	"clocksbot/internal/game"
)

func TestANameKeepsToItsPlaceInARow(t *testing.T) {
	catalog, err := NewCatalog()
	check(t, err)
	for name, want := range map[string]string{
		"Ada":              "Ada",
		"\u00a0Ada":        "Ada",
		"محمد":             "\u2068محمد\u2069",
		"a\u2069\u202eb":   "a  b",
		"\u3164\u200b":     "A player",
		"\u2800":           "A player",
		"一二三四五六七八九":        "一二三四五六七…",
		"abcdefghijklmnop": "abcdefghijklmn…",
	} {
		if got := catalog.In("en").rowName(game.Person{Name: name}); got != want {
			t.Errorf("%q shows as %q, want %q", name, got, want)
		}
	}
}

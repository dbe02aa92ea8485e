package input

import (
	"strings"
	"testing"
	"time"

	"clocksbot/internal/game"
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
		z, ok := FindZone(text)
		stored, err := game.LoadZone(z.Name())
		if got := stored.String() + january.In(stored.Location()).Format(" -07:00"); !ok || err != nil || got != want {
			t.Errorf("FindZone(%q) = %s, %v, %v; want %s", text, got, ok, err, want)
		}
	}
	for _, text := range []string{"", "Mars/Olympus", "UTC+15", "GMT-13", "Local", "../etc/passwd", "Europe"} {
		if z, ok := FindZone(text); ok {
			t.Errorf("FindZone(%q) = %v", text, z)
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

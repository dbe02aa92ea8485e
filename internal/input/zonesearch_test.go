package input

import (
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/casefile"
)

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
		if got, _ := FindZone(text); got.Name() != z.Name() {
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
		if z, ok := FindZone(text); ok && (len(offered) == 0 || offered[0].Name() != z.Name()) {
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
		if z, ok := FindZone(f[1]); ok == several || ok && z.Name() != want {
			t.Errorf("FindZone(%q) = %v, %v; want %s", f[1], z, ok, f[2])
		}
		for name := range strings.FieldsSeq(want) {
			if got := joined(SuggestZones(f[1], 25)); !strings.Contains(got, name) {
				t.Errorf("%q suggests %s, without %s", f[1], got, name)
			}
		}
	}
}

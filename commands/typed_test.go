package commands_test

import (
	"regexp"
	"testing"
	"time"
)

func TestWordsOfAnyLanguageAreUnderstood(t *testing.T) {
	w := start(t)
	says(t, w.Run(alice, "clocks settings", "timezone:München", "remind:8 вечера"), "Europe/Berlin", "20:00", "!**off**")
	says(t, w.Run(alice, "clocks settings", "remind:aus"), "**off**")
	says(t, w.Run(alice, "clocks check", "board:330222212", "moves:4, 5, 8 und 9"), "✅", "!❌")
	says(t, w.Run(alice, "clocks daily", "puzzle:05.03.2024"), "#65")
}

func TestARefusalNamesTheWaysOutOfItsOption(t *testing.T) {
	w := start(t)
	privately(t, w.Run(alice, "clocks settings", "remind:later"), "later", "`20:00`", "`off`")
	privately(t, w.Run(admin, "clocks-admin schedule", "channel:5", "time:aus"), "`09:00`", "/clocks-admin off")
	privately(t, w.Run(alice, "clocks daily", "puzzle:soon"), "`yesterday`", "leave out `puzzle`")
}

func TestEveryExampleInARefusalIsAcceptedInEveryLanguage(t *testing.T) {
	w := start(t)
	example := regexp.MustCompile("`([^`]+)`")
	for _, locale := range locales(t) {
		u := admin
		u.Locale = locale
		w.Advance(time.Minute) // This keeps the player within their rate limit.
		for _, tc := range []struct {
			command, option, wrong string
			others                 []string
		}{
			{"clocks daily", "puzzle", "soon", nil},
			{"clocks daily", "puzzle", "03/04/2024", nil},
			{"clocks settings", "timezone", "zzzzqq", nil},
			{"clocks settings", "remind", "later", nil},
			{"clocks-admin schedule", "time", "later", []string{"channel:5"}},
		} {
			refusal := w.Run(u, tc.command, append(tc.others, tc.option+":"+tc.wrong)...).Text()
			examples := example.FindAllStringSubmatch(refusal, -1)
			if len(examples) == 0 {
				t.Errorf("%s: no example in %q", locale, refusal)
			}
			for _, found := range examples {
				if value := found[1]; value != tc.option && value[0] != '/' {
					accepts(w, locale+" "+value, w.Discord.Command(u, tc.command, append(tc.others, tc.option+":"+value)...))
				}
			}
		}
	}
}

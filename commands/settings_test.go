package commands_test

import (
	"fmt"
	"slices"
	"testing"
)

func TestAZoneIsFoundByNameCityOrOffset(t *testing.T) {
	w := start(t)
	privately(t, w.Run(alice, "clocks settings"), "not set", "Listed: **yes**")
	for typed, want := range map[string]string{"europe/BERLIN": "`Europe/Berlin`, where it is 14:00", "new york": "`America/New_York`", "UTC+8": "`UTC+8`, where it is 20:00"} {
		privately(t, w.Run(alice, "clocks settings", "timezone:"+typed), "Saved", want)
		privately(t, w.Run(inDM(alice), "clocks settings"), want)
	}
	refuses(w, w.Discord.Command(bob, "clocks settings", "timezone:Mars/Olympus", "listed:false"), "“Mars/Olympus”", "Europe/Berlin")
}

func TestZonesAutocomplete(t *testing.T) {
	w := start(t)
	for typed, want := range map[string]string{"": "Europe/London", "ber": "Europe/Berlin", "a": "Africa/Accra", "utc-3": "UTC-3", "北京": "Asia/Shanghai"} {
		if got := w.Do(w.Discord.Autocomplete(alice, "clocks settings", "timezone:"+typed)).Choices; !slices.Contains(got, want) {
			t.Errorf("%q suggests %q, without %s", typed, got, want)
		}
	}
}

func TestCrossingTheDateLineCountsNoPuzzleTwice(t *testing.T) {
	w := start(t)
	w.SetTime("2026-06-01T10:30:00Z") // #882 in Pago Pago, #884 in Kiritimati
	w.Run(alice, "clocks settings", "timezone:Pago Pago")
	says(t, solveDaily(w, alice), "Clocks #882")

	moved := w.Do(w.Discord.Command(alice, "clocks settings", "timezone:Kiritimati")).Messages
	privately(t, moved[0], "would have skipped Clocks #883")
	says(t, w.Solve(alice, moved[1]), "Clocks #883", "Streak 2")
	says(t, solveDaily(w, alice), "Clocks #884", "Streak 3")

	privately(t, w.Run(alice, "clocks settings", "timezone:Pago Pago"), "stay on puzzle #884")
	for range 3 {
		says(t, w.Run(alice, "clocks daily"), "Clocks #884", "Solved", countdown(t, "2026-06-03T00:00:00-11:00"))
		w.Advance(day)
	}
	says(t, solveDaily(w, alice), "Clocks #885", "Streak 4")
}

func TestAMoveMaySkipTwoPuzzlesAndOpensBoth(t *testing.T) {
	w := start(t)
	w.SetTime("2026-06-01T10:30:00Z")
	w.Run(alice, "clocks settings", "timezone:Pago Pago")
	moved := w.Do(w.Discord.Command(alice, "clocks settings", "timezone:Kiritimati")).Messages
	if len(moved) != 3 {
		t.Fatalf("got %d messages", len(moved))
	}
	w.Solve(alice, moved[2])
	w.Solve(alice, moved[1])
	says(t, solveDaily(w, alice), "Clocks #884", "Streak 3")
}

func TestGoingWestRevivesNoStreak(t *testing.T) {
	w := start(t)
	w.SetTime("2026-06-01T00:30:00+14:00")
	w.Run(alice, "clocks settings", "timezone:Kiritimati")
	solveDaily(w, alice)
	w.Advance(2 * day)
	says(t, w.Run(alice, "clocks stats"), "Streak 0")
	w.Run(alice, "clocks settings", "timezone:Pago Pago")
	says(t, w.Run(alice, "clocks stats"), "Streak 0")
	says(t, solveDaily(w, alice), "Clocks #885", "Streak 1")
}

func TestAPlayerKeepsTheirFirstServersZoneEverywhere(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin timezone", "timezone:Los Angeles")
	w.Run(inServer(admin, 1), "clocks-admin timezone", "timezone:Tokyo")
	w.SetTime("2026-06-01T20:00:00-07:00")
	says(t, solveDaily(w, bob), "midnight in `America/Los_Angeles`")
	for i := range 3 {
		says(t, solveDaily(w, inServer(alice, int64(i%2))), fmt.Sprint("Clocks #", 883+i), fmt.Sprint("Streak ", i+1))
		w.Advance(day)
	}
}

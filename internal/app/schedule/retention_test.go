package schedule_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
)

func purgeAfter(w *bottest.World, wait time.Duration) map[string][]storetest.Row {
	w.T.Helper()
	w.Advance(wait)
	w.Check(w.Scheduler.Purge(w.T.Context()))
	return storetest.Dump(w.T, w.Location)
}

func TestUnrankedGamesGoAfterThirtyIdleDays(t *testing.T) {
	w := scheduled(t)
	w.Discord.SetServers(bottest.Guild)
	w.Solve(alice, w.Run(alice, "clocks daily"))
	w.Solve(alice, w.Open(alice, w.Run(alice, "clocks race"), "Join"))
	w.Press(alice, w.Run(alice, "clocks coop"), "Hint")
	w.Run(bob, "clocks daily")
	active := w.Run(alice, "clocks play")

	if games := purgeAfter(w, 29*day)["games"]; len(games) != 5 {
		t.Fatalf("after 29 days there are %d games", len(games))
	}
	w.Press(alice, active, "Hint")
	tables := purgeAfter(w, 2*day)
	var modes []string
	for _, row := range tables["games"] {
		modes = append(modes, row["mode"])
	}
	if !slices.Equal(modes, []string{"daily", "practice"}) || len(tables["races"]) != 0 || len(tables["steps"]) != 4+1 {
		t.Errorf("after 31 days there are %v, %d races and %d steps", modes, len(tables["races"]), len(tables["steps"]))
	}
	bottest.Says(t, w.Run(alice, "clocks stats"), "Played 1")
}

func TestAServerIsForgottenThirtyDaysAfterTheBotLeavesIt(t *testing.T) {
	w := scheduled(t)
	w.Solve(alice, w.Run(alice, "clocks daily"))
	expect := func(wait time.Duration, servers int) {
		t.Helper()
		if tables := purgeAfter(w, wait); len(tables["servers"]) != servers || len(tables["members"]) != 2*servers || len(tables["results"]) != 1 {
			t.Fatalf("on %v the store holds %v", w.Now(), tables)
		}
	}
	expect(0, 1)
	var twoPages []int64
	for id := range int64(250) {
		twoPages = append(twoPages, id+1)
	}
	w.Discord.SetServers(append(twoPages, bottest.Guild)...)
	expect(29*day, 1) // It was invited back in time.
	expect(40*day, 1)

	w.Discord.SetServers()
	expect(day, 1)
	expect(29*day, 1)
	expect(day, 0)
}

func TestAFailedListingForgetsNoServer(t *testing.T) {
	w := scheduled(t)
	w.Discord.Intercept(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) { rw.WriteHeader(http.StatusForbidden) })
	for range 2 {
		if err := w.Scheduler.Purge(t.Context()); err == nil {
			t.Error("the failure was not reported")
		}
		w.Advance(31 * day)
	}
	if servers := storetest.Dump(t, w.Location)["servers"]; len(servers) != 1 || servers[0]["left_at"] != "0" {
		t.Errorf("got %v", servers)
	}
}

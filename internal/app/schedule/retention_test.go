package schedule_test

import (
	"net/http"
	"slices"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
)

// purgeDaily runs retention on each of the next days, and returns what is left.
// The short form runs it only on the first and the last, because listing the servers pauses in real time.
func purgeDaily(w *bottest.World, days int) map[string][]storetest.Row {
	w.T.Helper()
	for i := range days {
		w.Advance(day)
		if i == 0 || i == days-1 || !testing.Short() {
			w.Check(w.Scheduler.Purge(w.T.Context()))
		}
	}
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

	if games := purgeDaily(w, 29)["games"]; len(games) != 5 {
		t.Fatalf("after 29 days there are %d games", len(games))
	}
	w.Press(alice, active, "Hint")
	tables := purgeDaily(w, 2)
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
	expect := func(days, servers int) {
		t.Helper()
		if tables := purgeDaily(w, days); len(tables["servers"]) != servers || len(tables["members"]) != 2*servers || len(tables["results"]) != 1 {
			t.Fatalf("on %v the store holds %v", w.Now(), tables)
		}
	}
	expect(1, 1)
	var twoPages []int64
	for id := range int64(250) {
		twoPages = append(twoPages, id+1)
	}
	w.Discord.SetServers(append(twoPages, bottest.Guild)...)
	expect(29, 1) // It was invited back in time.
	expect(3, 1)

	w.Discord.SetServers()
	expect(1, 1)
	expect(29, 1)
	expect(1, 0)
}

func TestAFailedListingForgetsNoServer(t *testing.T) {
	w := scheduled(t)
	w.Discord.Intercept(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) { rw.WriteHeader(http.StatusForbidden) })
	for range 10 {
		if err := w.Scheduler.Purge(t.Context()); err == nil {
			t.Error("the failure was not reported")
		}
		w.Advance(31 * day)
	}
	if servers := storetest.Dump(t, w.Location)["servers"]; len(servers) != 1 || servers[0]["left_at"] != "0" {
		t.Errorf("got %v", servers)
	}
}

package commands_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// leaveTraces has Alice do everything that is stored, some of it with Bob.
func leaveTraces(w *bottest.World) (coop, race discordtest.Message) {
	w.Run(alice, "clocks settings", "timezone:Berlin", "remind:20:00")
	w.Open(alice, solveDaily(w, alice), "Share")
	solveDaily(w, bob)
	w.Press(alice, w.Run(inServer(alice, 1), "clocks play", sample), "4")
	w.Press(alice, w.Run(inDM(alice), "clocks learn"), "1")
	w.Run(alice, "clocks daily", "puzzle:1")
	w.Open(alice, w.Solve(alice, w.Run(alice, "clocks daily", "variant:wild")), "Share")
	w.Open(alice, w.Solve(alice, w.Run(alice, "clocks ladder")), "Next")
	w.Press(alice, w.Run(alice, "clocks sprint"), "Give up", "Give up")
	coop = w.Press(bob, w.Press(alice, w.Run(alice, "clocks coop", sample), "4"), "5")
	w.Press(alice, w.Run(bob, "clocks coop", sample), "Hint")
	w.Open(bob, w.Open(alice, w.Solve(alice, w.Run(alice, "clocks play")), "Challenge"), "Join")
	won := w.Run(alice, "clocks race", "rounds:2")
	w.Solve(alice, w.Open(alice, won, "Join"))
	w.Press(alice, won, "End joining")
	race = w.Run(alice, "clocks race")
	w.Solve(alice, w.Open(alice, race, "Join"))
	w.Open(bob, race, "Join")
	w.Run(inServer(admin, 1), "clocks-admin hide", "user:"+id(alice)+"=Alice")
	week := news.Contest{Guild: bottest.Guild, View: game.ViewWeek, Since: 883}
	_, err := w.Store.DecideChampions(w.T.Context(), week)
	w.Check(err)
	w.Check(w.Store.SaveGrant(w.T.Context(), news.Grant{Guild: bottest.Guild, Player: game.UserID(alice.ID), Role: 5, Week: 890}))
	_, err = w.Store.UpdateServer(w.T.Context(), bottest.Guild, func(s news.Server) news.Server { return s.ChooseRole(5, w.Now()) })
	w.Check(err)
	return coop, race
}

func mentionsAlice(row storetest.Row) bool {
	return strings.Contains(fmt.Sprint(row), id(alice)) || strings.Contains(fmt.Sprint(row), alice.Name)
}

func TestDeleteLeavesNoTraceAndExportHoldsAllThatItRemoves(t *testing.T) {
	w := start(t)
	coop, race := leaveTraces(w)
	menu := w.Run(alice, "clocks privacy")
	file := w.Open(alice, menu, "Export")
	privately(t, file, "everything")
	data := file.Files["clocksbot-export.json"]
	var export map[string][]map[string]json.RawMessage
	w.Check(json.Unmarshal(data, &export))
	for _, secret := range []string{"token", id(bob), bob.Name} {
		if strings.Contains(string(data), secret) {
			t.Errorf("the export holds %q", secret)
		}
	}

	before := storetest.Dump(t, w.Location)
	hasButtons(t, w.Press(alice, menu, "Delete", "Cancel"), "Export", "Delete")
	says(t, w.Press(alice, menu, "Delete", "Delete my data"), "is deleted")
	w.Check(w.Scheduler.Mend(t.Context())) // Her grant stays until the role has been taken back.
	after := storetest.Dump(t, w.Location)

	// A table that leaveTraces does not fill would pass unchecked, unless it is named here.
	impersonal := []string{"schema_version", "servers", "hidden_marks", "seen_marks", "leases", "live_messages", "development_servers", "served_applications", "trial_clock",
		"tallies", "contests", "records"}
	for table, rows := range before {
		if slices.ContainsFunc(rows, mentionsAlice) == slices.Contains(impersonal, table) {
			t.Errorf("%s: is it personal? It held %v", table, rows)
		}
		if at := slices.IndexFunc(after[table], mentionsAlice); at >= 0 {
			t.Errorf("%s still holds %v", table, after[table][at])
		}
		if slices.Contains([]string{"live_messages", "tallies", "duties", "servers"}, table) { // Deleting only lowers counts, and brings timed work forward.
			continue
		}
		removed := slices.DeleteFunc(slices.Clone(rows), func(row storetest.Row) bool {
			return slices.ContainsFunc(after[table], func(kept storetest.Row) bool { return fmt.Sprint(kept) == fmt.Sprint(row) })
		})
		if len(export[table]) != len(removed) {
			t.Errorf("%s: %d rows exported, %d removed or changed", table, len(export[table]), len(removed))
			continue
		}
		for _, row := range removed {
			for column := range row { // A race is kept. The only personal data in it is who started it.
				if export[table][0][column] == nil && table != "races" {
					t.Errorf("%s.%s is not exported", table, column)
				}
			}
		}
	}

	says(t, w.Press(bob, w.Press(carol, coop, "8"), "9"), "**A former player** 1/1", "!Alice")
	w.Refresh()
	says(t, w.Discord.Current(race), "Bob", "!Alice")
	says(t, w.Run(bob, "clocks leaderboard"), "Bob", "!Alice")
	says(t, w.Run(alice, "clocks stats"), "has not finished")
}

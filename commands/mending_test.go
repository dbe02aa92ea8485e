package commands_test

import (
	"encoding/json"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
)

// tamper changes the store as a wrong clock or an older version of the bot could have.
func tamper(w *bottest.World, statement string) {
	w.T.Helper()
	storetest.Exec(w.T, storetest.Connect(w.T, w.Location), statement)
}

func TestADailyThatHasAResultNeverCountsAgain(t *testing.T) {
	w := start(t)
	solveDailyOverPar(w, alice, 2)
	tamper(w, "DELETE FROM games")
	says(t, w.Solve(alice, w.Do(w.Discord.Command(alice, "clocks daily")).Messages[1]), "Solved at par")
	expectRow(w, "summaries played=1 points=8")
}

func TestPlacesStandWhenTheWinnerOfARoundDeletesTheirData(t *testing.T) {
	w := start(t)
	first := playRound(w, w.Run(carol, "clocks race", "rounds:2"), alice, bob)
	w.Press(alice, w.Run(alice, "clocks privacy"), "Delete", "Delete my data")
	says(t, cardAfter(w, first, time.Second), "Bob **8**", "🥈 **Bob**", "!**10**", "!Alice")
	says(t, w.Open(carol, first, "Next round"), "Bob **8**", "!**10**")
}

func TestARaceIsSettledWhenItsLastRacerRunsOutOfTimeOrDeletesTheirData(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*bottest.World){
		"out of time": func(w *bottest.World) { w.Advance(5 * time.Minute) },
		"deleted":     func(w *bottest.World) { w.Press(bob, w.Run(bob, "clocks privacy"), "Delete", "Delete my data") },
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			card := w.Run(alice, "clocks race")
			w.Solve(alice, w.Open(alice, card, "Join"))
			w.Open(bob, card, "Join")
			cardAfter(w, card, 10*time.Minute)
			expectRow(w, "races settled=0 awaits_racers=1")
			leave(w)
			w.Refresh()
			expectRow(w, "race_places place=1 user_id="+id(alice))
		})
	}
}

func TestAnExportShowsASprintsFurtherBoardsOnlyAfterItsEnd(t *testing.T) {
	w := start(t)
	furtherBoards := func() string {
		var export struct{ Games []struct{ Further string } }
		w.Check(json.Unmarshal(w.Open(alice, w.Run(alice, "clocks privacy"), "Export").Files["clocksbot-export.json"], &export))
		return export.Games[0].Further
	}
	w.Solve(alice, w.Run(alice, "clocks sprint"))
	if boards := furtherBoards(); boards != "" {
		t.Errorf("a running sprint gave away %s", boards)
	}
	w.Advance(3 * time.Minute)
	w.Refresh()
	if boards := furtherBoards(); boards == "" || boards != storetest.Dump(t, w.Location)["games"][0]["further"] {
		t.Errorf("after its end the boards are %q", boards)
	}
}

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

func TestADailyWhoseGameIsGoneIsDealtAgainAndKeepsTheStreak(t *testing.T) {
	t.Parallel()
	for _, variant := range []string{"variant:classic", "variant:wild"} {
		t.Run(variant, func(t *testing.T) {
			w := start(t)
			w.Solve(alice, w.Run(alice, "clocks daily", variant))
			w.Advance(day)
			lost := w.Run(alice, "clocks daily", variant)
			tamper(w, "DELETE FROM games WHERE ended = 0")
			again := w.Run(alice, "clocks daily", variant)
			says(t, again, lost.Content)
			says(t, w.Solve(alice, again), "Solved at par")
			expectRow(w, map[string]string{"variant:classic": "players", "variant:wild": "wild_players"}[variant]+" streak=2 points=20")
		})
	}
}

func TestYesterdaysDailyIsDealtAgainWhileItCanStillCount(t *testing.T) {
	w := start(t)
	w.Run(alice, "clocks daily")
	w.Run(bob, "clocks daily")
	tamper(w, "DELETE FROM games")
	w.Advance(day)
	w.Solve(alice, w.Run(alice, "clocks daily", "puzzle:883"))
	w.Advance(day)
	w.Solve(bob, w.Run(bob, "clocks daily", "puzzle:883"))
	if results := storetest.Dump(t, w.Location)["results"]; len(results) != 1 || results[0]["user_id"] != id(alice) {
		t.Errorf("the results are %v", results)
	}
}

func TestADailyThatHasAResultNeverCountsAgain(t *testing.T) {
	w := start(t)
	solveDailyOverPar(w, alice, 2)
	tamper(w, "DELETE FROM games")
	says(t, solveDaily(w, alice), "Solved at par")
	expectRow(w, "players played=1 points=8")
}

func TestAJammedLadderMendsItself(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		jam   string
		rated int
	}{
		"its board was deleted":           {"DELETE FROM games", 0},
		"its board was given up":          {"UPDATE games SET log = 'g', ended = 1", 1},
		"its board was lost to a hint":    {"UPDATE games SET log = 'h'", 1},
		"its board ended with no verdict": {"UPDATE games SET ended = 1", 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			w.Run(alice, "clocks ladder")
			tamper(w, tc.jam)
			next := w.Run(alice, "clocks ladder")
			says(t, w.Run(alice, "clocks ladder"), next.Content, "Score 0")
			says(t, w.Solve(alice, next), "**Won**")
			if rated := storetest.Dump(t, w.Location)["rated_boards"]; len(rated) != tc.rated+1 {
				t.Errorf("the rated boards are %v", rated)
			}
			expectRow(w, "ratings wins=1 open_game_id=0")
		})
	}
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

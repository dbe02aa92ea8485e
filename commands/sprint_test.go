package commands_test

import (
	"fmt"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
)

func TestASprintDealsRisingBoardsAndChargesTimeForWaste(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks sprint", "variant:wild")
	privately(t, m, "Solved 0 · 2 to go", countdown(t, "2026-06-01T12:03:00Z"), "!left")
	keypad := bottest.Keypad(t, m).String()
	if _, offered := m.Button("Hint"); offered {
		t.Error("there is a Hint button")
	}
	refuses(w, w.Discord.Command(alice, "clocks hint"), "no Hint")

	wasted := w.Press(alice, m, bottest.Wasted(t, m))
	says(t, wasted, m.Content, "It cost 10 seconds", countdown(t, "2026-06-01T12:02:50Z"))
	for solved, par := range []int{3, 3, 4, 4, 5} {
		before := m
		m = w.Solve(alice, m)
		says(t, m, fmt.Sprintf("Solved %d ·", solved+1), fmt.Sprint(par, " to go"), "Here is the next")
		says(t, w.Press(alice, before, "1"), m.Content, "Here is the next") // A double tap costs nothing.
	}
	if got := bottest.Keypad(t, m).String(); got != keypad {
		t.Errorf("the keys went from %s to %s", keypad, got)
	}

	w.Restart()
	w.SetTime("2026-06-01T12:02:49Z")
	w.Refresh()
	says(t, w.Discord.Current(m), "to go")
	w.Advance(time.Second)
	w.Refresh()
	end := w.Discord.Current(m)
	says(t, end, "Time is up", "Solved 5", "new personal best is 5")
	for _, key := range end.Buttons()[:9] { // A late tap lands where the keys were.
		if !key.Disabled {
			t.Errorf("%q is in the place of a key", key.Label)
		}
	}
	publicly(t, w.Open(alice, end, "Share"), "Sprint · Wild", "Solved 5")
	refuses(w, w.Discord.Press(alice, end, "Share"), "already", "!daily")

	says(t, w.Press(alice, w.Solve(alice, w.Open(alice, end, "Play again")), "Give up", "Give up"), "Solved 1", "personal best is 5")
	says(t, w.Run(alice, "clocks stats"), "in a sprint: Wild 5")
	says(t, w.Run(bob, "clocks leaderboard", "view:sprint", "variant:wild"), "🥇 **Alice** · Solved 5")
	says(t, w.Run(bob, "clocks leaderboard", "view:sprint"), "!Alice")
	w.Advance(7 * day)
	says(t, w.Run(bob, "clocks leaderboard", "view:sprint", "variant:wild"), "!Alice")
	says(t, w.Run(bob, "clocks leaderboard", "view:sprint", "variant:wild", "previous:true"), "Solved 5")
}

func TestASprintEndsOnTimeThoughNobodyEverPresses(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks sprint")
	w.Restart()
	says(t, cardAfter(w, m, 3*time.Minute), "Time is up", "Solved 0")
	expectRow(w, "sprints solved=0")
}

func TestAPressMadeInTimeCountsThoughItIsHandledLate(t *testing.T) {
	w := start(t)
	m := w.Run(alice, "clocks sprint")
	needed := bottest.Needed(t, m)
	w.Press(alice, m, needed[0])
	w.SetTime("2026-06-01T12:02:59.9Z")
	inTime := w.Discord.Press(alice, m, needed[1])
	says(t, cardAfter(w, m, 2*time.Second), "Time is up", "Solved 0")

	next := *w.Do(inTime).Update
	says(t, cardAfter(w, m, time.Second), "Time is up", "Solved 1")
	expectRow(w, "sprints solved=1")
	refuses(w, w.Discord.Press(alice, next, "1"), "game is over")
}

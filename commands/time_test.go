package commands_test

import (
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// solveAfter opens a daily puzzle, waits, and solves it at par.
func solveAfter(w *bottest.World, u discordtest.User, wait time.Duration, options ...string) discordtest.Message {
	w.T.Helper()
	board := w.Run(u, "clocks daily", options...)
	w.Advance(wait)
	return w.Solve(u, board)
}

func TestNothingResetsADailysTime(t *testing.T) {
	w := start(t)
	board := w.Run(alice, "clocks daily")
	says(t, board, "!Time")
	w.Advance(time.Minute)
	w.Press(alice, board, bottest.Needed(t, board)[0], "Give up", "Restart")
	w.Advance(time.Minute)
	w.Run(alice, "clocks settings", "timezone:Berlin")
	w.Restart()
	end := solveAfter(w, alice, 20*time.Second)
	says(t, end, "Score 5 · Time 2:2")
	publicly(t, w.Open(alice, end, "Share"), "Clocks #883 · Par 4 · Score 5 · Time 2:2")
	says(t, solveAfter(w, bob, time.Hour), "Time 10:00+", "10 points")
}

func TestTimeBreaksTiesOnLeaderboardsAndBetweenChampions(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin schedule", "channel:5", "time:9am")
	solveAfter(w, alice, 2*time.Minute)
	solveAfter(w, bob, time.Minute)
	says(t, w.Run(carol, "clocks leaderboard"), "🥇 **Bob** · 10 points ⏱️11:0", "🥈 **Alice** · 10 points ⏱️12:0", "both puzzles")
	says(t, w.Run(carol, "clocks leaderboard", "variant:classic"), "🥇 **Bob** · 10 points 👑 ⏱️1:0", "!both puzzles")

	solveAfter(w, alice, 10*time.Second, "variant:wild")
	solveAfter(w, bob, 5*time.Minute, "variant:wild")
	says(t, w.Run(carol, "clocks leaderboard", "view:week"), "🥇 **Alice** · 20 points 👑2 ⏱️\n🥈 **Bob** · 20 points 👑2\n", "took less time")
	says(t, w.Run(alice, "clocks stats"), "Best time at par: Classic 2:0", "Wild 0:1")

	w.SetTime("2026-06-08T09:00:00Z")
	w.Check(w.Scheduler.Mend(t.Context()))
	says(t, w.Discord.Channel(5, 1)[0], "**Alice** won last week, with 20 points. A tie on points was decided by time.")
}

func TestDeletingGivesNoSecondAttempt(t *testing.T) {
	w := start(t)
	w.Press(alice, w.Run(alice, "clocks daily"), "Give up", "Give up")
	w.Press(alice, w.Run(alice, "clocks privacy"), "Delete", "Delete my data")
	again := w.Do(w.Discord.Command(alice, "clocks daily")).Messages
	privately(t, again[0], "opened this puzzle before")
	says(t, w.Solve(alice, again[1]), "practice", "!points")
	says(t, w.Run(bob, "clocks leaderboard"), "!Alice")
	says(t, solveAfter(w, alice, 0, "variant:wild"), "10 points")

	w.PurgeAfter(2 * day)
	says(t, solveDaily(w, alice), "10 points")
	if marks := storetest.Dump(t, w.Location)["seen_marks"]; len(marks) > 0 {
		t.Errorf("the marks are kept: %v", marks)
	}
}

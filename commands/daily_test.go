package commands_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
)

func TestTheDailyIsOneAttemptEverywhere(t *testing.T) {
	w := start(t)
	opened := w.Run(alice, "clocks daily")
	privately(t, opened, "Clocks #883", "Par 4", "!midnight")
	says(t, w.Run(inServer(bob, 1), "clocks daily"), opened.Content)

	w.Press(alice, opened, "Hint")
	w.Restart()
	reopened := w.Run(inDM(alice), "clocks daily")
	says(t, reopened, "Score 1", "💡", "!midnight in")
	w.Solve(inDM(alice), reopened)

	result := w.Run(inServer(alice, 1), "clocks daily")
	privately(t, result, "Score 5", "9 points", "Streak 1", "midnight in `UTC`", "</clocks settings:", countdown(t, "2026-06-02T00:00:00Z"))
	says(t, w.Run(bob, "clocks leaderboard"), "**Alice** · 9 points")
	says(t, w.Run(inServer(bob, 1), "clocks leaderboard"), "**Alice** · 9 points")
	says(t, w.Run(inServer(bob, 2), "clocks leaderboard"), "!Alice")
}

func TestDaylightSavingBringsOnePuzzleForEachDate(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ zone, from string }{
		{"America/New_York", "2026-03-07T00:00:00-05:00"},
		{"America/New_York", "2026-10-31T00:00:00-04:00"},
		{"America/Santiago", "2026-09-05T00:00:00-04:00"},
	} {
		t.Run(tc.zone+tc.from, func(t *testing.T) {
			w := start(t)
			w.SetTime(tc.from)
			w.Run(alice, "clocks settings", "timezone:"+tc.zone)
			location, err := time.LoadLocation(tc.zone)
			w.Check(err)
			for range 2 * 70 {
				daily := w.Run(alice, "clocks daily")
				today, err := puzzleOfDate(w.Now().In(location))
				w.Check(err)
				says(t, daily, fmt.Sprint("Clocks #", today))
				if strings.Contains(daily.Text(), "to go") {
					w.Solve(alice, daily)
				}
				w.Advance(30 * time.Minute)
			}
			says(t, w.Run(alice, "clocks stats"), "Played 3", "Streak 3")
		})
	}
}

func TestAGameFinishedAfterMidnightCountsForItsOwnDay(t *testing.T) {
	w := start(t)
	w.SetTime("2026-06-01T23:59:00Z")
	old := w.Run(alice, "clocks daily")
	w.SetTime("2026-06-02T00:01:00Z")
	end := w.Solve(alice, old)
	says(t, end, "Clocks #883", "10 points", "Streak 1", "new puzzle")
	says(t, w.Run(alice, "clocks leaderboard"), "!Alice")
	says(t, w.Solve(alice, w.Open(alice, end, "Play")), "Clocks #884", "Streak 2")
}

func TestYesterdaysGameMayEndAfterTodays(t *testing.T) {
	w := start(t)
	solveDaily(w, alice)
	w.Advance(day)
	w.Run(alice, "clocks daily")
	w.Advance(day)
	says(t, w.Run(alice, "clocks stats"), "Streak 1")
	says(t, solveDaily(w, alice), "points for puzzle #884")
	end := w.Solve(alice, w.Run(alice, "clocks daily", "puzzle:884"))
	says(t, end, "Streak 3", "!· practice", "!new puzzle", countdown(t, "2026-06-04T00:00:00Z"))
	if _, offered := end.Button("Play"); offered {
		t.Error("there is a Play button, and nothing to play")
	}
}

func TestYesterdaysEndingLeadsBackToTodaysUnfinishedGame(t *testing.T) {
	w := start(t)
	old := w.Run(alice, "clocks daily")
	w.Advance(day)
	today := w.Run(alice, "clocks daily")
	end := w.Solve(alice, old)
	says(t, end, "to finish today's puzzle", "!new puzzle")
	says(t, w.Open(alice, end, "Play"), today.Content)
}

func TestAGameFinishedTwoDaysLateIsOnlyPractice(t *testing.T) {
	w := start(t)
	old := w.Run(alice, "clocks daily")
	w.SetTime("2026-06-03T00:00:00Z")
	end := w.Solve(alice, old)
	says(t, end, "· practice", "too late", "!0 points")
	hasButtons(t, end, "Play", "Wild", "Stats", "Practice", "Why?", "Learn")
	says(t, w.Run(alice, "clocks stats"), "has not finished")
}

func TestStreaksFollowDatesAndNotHours(t *testing.T) {
	w := start(t)
	for i, at := range []string{"2026-06-01T00:01:00Z", "2026-06-02T23:59:00Z", "2026-06-03T21:00:00Z", "2026-06-04T08:00:00Z"} {
		w.SetTime(at)
		says(t, solveDaily(w, alice), fmt.Sprint("Streak ", i+1))
	}
}

func TestPuzzleStreakAndCountdownAgreeOnTheDay(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin timezone", "timezone:utc-6")
	w.SetTime("2026-05-31T09:00:00-06:00")
	solveDaily(w, alice)
	w.SetTime("2026-06-01T19:43:00-06:00")
	says(t, w.Run(alice, "clocks stats"), "Streak 1")
	says(t, solveDaily(w, alice), "Clocks #883", "Streak 2", countdown(t, "2026-06-02T00:00:00-06:00"))
	says(t, w.Run(alice, "clocks leaderboard"), "#883", "Alice")
}

func TestALapsedStreakReadsZeroWithoutAnyonePlaying(t *testing.T) {
	w := start(t)
	for range 5 {
		solveDaily(w, alice)
		w.Advance(day)
	}
	says(t, w.Run(bob, "clocks leaderboard", "view:streak"), "**Alice** · 🔥 5 days")
	w.Advance(10 * day)
	says(t, w.Run(alice, "clocks stats"), "Streak 0", "Best 5")
	says(t, w.Run(bob, "clocks leaderboard", "view:streak"), "!Alice")
}

func TestAResultSaysWhenAFreezeSavedTheStreak(t *testing.T) {
	w := start(t)
	for range 14 {
		says(t, solveDaily(w, alice), "!saved")
		w.Advance(day)
	}
	w.Advance(day)
	says(t, solveDaily(w, alice), "Streak 15", "A freeze saved your streak")
	w.Advance(day)
	says(t, w.Press(alice, w.Run(alice, "clocks daily"), "Give up", "Give up"), "Streak 15", "A freeze saved your streak")
	w.Advance(day)
	says(t, w.Press(alice, w.Run(alice, "clocks daily"), "Give up", "Give up"), "Streak 0", "!saved")
}

func TestTheWinningPressDeliveredTwiceGivesOneResult(t *testing.T) {
	w := start(t)
	daily := w.Run(alice, "clocks daily")
	needed := bottest.Needed(t, daily)
	win := w.Discord.Press(alice, w.Press(alice, daily, needed[1:]...), needed[0])
	if reply := atOnce(w, win, win)[1]; len(reply.Messages) > 0 {
		t.Errorf("the second delivery was refused: %s", reply.Messages[0].Text())
	}
	says(t, w.Run(alice, "clocks stats"), "Played 1", "10 points", "Streak 1")
}

func TestOpeningTheDailyManyTimesAtOnceMakesOneGame(t *testing.T) {
	w := start(t)
	for _, reply := range atOnce(w, w.Discord.Command(alice, "clocks daily"), w.Discord.Command(inDM(alice), "clocks daily"),
		w.Discord.Command(inServer(alice, 1), "clocks daily"), w.Discord.Command(alice, "clocks daily")) {
		says(t, reply.Messages[0], "Clocks #883")
	}
	if games := storetest.Dump(t, w.Location)["games"]; len(games) != 1 {
		t.Errorf("got %d games", len(games))
	}
}

func TestTheArchiveIsUnranked(t *testing.T) {
	w := start(t)
	past := w.Run(alice, "clocks daily", "puzzle:2024-01-31")
	privately(t, past, "Clocks #31", "· practice")
	says(t, w.Run(alice, "clocks daily", "puzzle:31"), past.Content)
	w.Solve(alice, past)
	says(t, w.Run(alice, "clocks stats"), "has not finished")
	says(t, w.Run(alice, "clocks daily", "puzzle:883"), "!· practice")

	refuses(w, w.Discord.Command(bob, "clocks daily", "puzzle:884"), "“884” is still in the future")
	refuses(w, w.Discord.Command(bob, "clocks daily", "puzzle:2026-02-30"), "is not a puzzle", "2024-01-31")
}

func TestShareSpoilsNothingAndPostsOncePerChannel(t *testing.T) {
	w := start(t)
	daily := w.Run(alice, "clocks daily")
	end := w.Solve(alice, w.Press(alice, daily, bottest.Wasted(t, daily), "Undo", "Hint", bottest.Needed(t, daily)[0], "Give up", "Restart"))
	shared := w.Open(alice, end, "Share")
	want := []string{"Clocks #883 · Par 4 · Score 7 · Time 0:01", "❌↩️💡🟩🔄🟩🟩🟩🟩", "**Alice**: 🎉 Solved, 3 over par."}
	if got := strings.Split(shared.Text(), "\n"); shared.Private || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q in public", got, want)
	}
	privately(t, w.Open(bob, shared, "Play"), daily.Content, "Score 0")

	refuses(w, w.Discord.Press(alice, end, "Share"), "already")
	refuses(w, w.Discord.Press(bob, end, "Share"), "somebody else's")
	elsewhere := inServer(alice, 1)
	publicly(t, w.Open(elsewhere, w.Run(elsewhere, "clocks daily"), "Share"), want[0])
}

func TestAShareThatNeverAppearedCanBeTriedAgain(t *testing.T) {
	w := start(t)
	end := solveDaily(w, alice)
	w.Discord.Intercept(func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) { rw.WriteHeader(http.StatusNotFound) })
	lost := w.Discord.Press(alice, end, "Share")
	w.Do(lost)
	lost.Forgive()
	w.Discord.Intercept(nil)
	publicly(t, w.Open(alice, end, "Share"), "Clocks #883")
}

func puzzleOfDate(date time.Time) (game.Puzzle, error) {
	return game.PuzzleNamed(game.PuzzleName{Date: date}, 9999)
}

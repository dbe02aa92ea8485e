package commands_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

func TestStatsShowTheRecordAChartAndACalendar(t *testing.T) {
	w := start(t)
	empty := w.Run(alice, "clocks stats")
	publicly(t, empty, "has not finished", "**Play**")
	hasButtons(t, empty, "Play", "Learn")

	for over := range 7 {
		solveDailyOverPar(w, alice, over)
		w.Advance(day)
	}
	says(t, w.Run(alice, "clocks stats"), "Streak 7", "Freezes 1")
	w.Advance(day)
	says(t, solveDaily(w, alice), "Streak 8", "A freeze saved", "!1 freeze")
	w.Advance(day)
	says(t, w.Press(alice, w.Run(alice, "clocks daily"), "Give up", "Give up"), "0 points", "Streak 0")
	w.Advance(2 * day)

	w.Run(bob, "clocks settings", "style:text")
	publicly(t, w.Run(bob, "clocks stats", "user:"+id(alice)+"=Alice"),
		"**Alice** · 59 points", "Played 9", "Solved 8", "👑 2", "Streak 0", "Best 8", "Freezes 0",
		"👑 🟨🟨 2\n`+1` 🟩 1", "`5+` 🟩🟩 2", "`01 Jun` 👑🟩🟩🟩🟩🟩🟩\n`08 Jun` 🧊👑❌🟫⬜", "`25 May` ▫️▫️▫️▫️▫️▫️▫️")
	privately(t, w.Run(alice, "clocks stats", "private:true"), "Played 9")
}

func TestEachViewSumsItsOwnPeriod(t *testing.T) {
	w := start(t)
	publicly(t, w.Run(alice, "clocks leaderboard"), "be the first")
	for _, date := range []string{"05-31", "06-01", "06-07", "06-08", "06-09"} {
		w.SetTime("2026-" + date + "T12:00:00Z")
		solveDaily(w, alice)
	}
	for view, want := range map[string]string{
		"today": "10 points ⏱️", "week": "20 points 👑2", "month": "40 points", "all": "50 points", "streak": "🔥 3 days",
	} {
		privately(t, w.Run(bob, "clocks leaderboard", "view:"+view, "private:true"), "🥇 **Alice** · "+want, "not on this leaderboard")
	}
	w.Run(admin, "clocks-admin timezone", "timezone:UTC+13")
	privately(t, w.Run(alice, "clocks leaderboard", "private:true"), "#892", "!Alice")
}

func TestEqualTotalsShareARank(t *testing.T) {
	w := start(t)
	for _, u := range crowd(5) { // None of them is heard from again, as if they had left.
		solveAfter(w, u, 10*time.Minute)
	}
	solveDailyOverPar(w, alice, 1)
	board := w.Run(alice, "clocks leaderboard")
	says(t, board, "`6.` **Alice** · 9 points", "!You", "!🥈", "!<@")
	if first := strings.Count(board.Text(), "🥇"); first != 5 {
		t.Errorf("%d players are first:\n%s", first, board.Text())
	}
}

func TestFiveHundredLongNamesFitInPagesAndInTheDailyPost(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin schedule", "channel:5", "time:9am")
	users := crowd(sized(500, 60))
	half, players, pages := len(users)/2, len(users)+1, len(users)/10+1
	page := func(number int) string { return fmt.Sprintf("page %d of %d", number, pages) }
	w.SeedSolves(users[:half], 0)
	w.SeedSolves(users[half:], 1)
	solveDailyOverPar(w, alice, 2)

	first := w.Run(alice, "clocks leaderboard", "view:all")
	publicly(t, first, fmt.Sprint(players, " players · ", page(1)), fmt.Sprintf("`%d.` **Alice**", players))
	says(t, w.Press(alice, first, "Next", "Next", "Previous"), page(2), fmt.Sprintf("`%d.`", players))

	copied := w.Open(users[half], first, "Next")
	privately(t, copied, page(2), fmt.Sprintf("You: `%d.`", half+1))
	privately(t, w.Press(users[half], copied, "Streak"), "Streak", page(1))
	publicly(t, w.Discord.Current(first), "All time", "Alice")

	w.SetTime("2026-06-02T09:00:00Z")
	w.Check(w.Scheduler.Mend(t.Context()))
	says(t, w.Discord.Channel(5, 1)[0], fmt.Sprintf("%d played, and %d made par", players, half), "and others")
}

func TestAnUnlistedPlayerIsShownToNobodyElse(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin schedule", "channel:5", "time:9am")
	solveDaily(w, alice)
	privately(t, w.Run(alice, "clocks settings", "listed:false"), "Listed: **no**")
	solveDaily(w, bob)
	for _, view := range []string{"today", "week", "month", "all", "streak"} {
		answer := w.Do(w.Discord.Command(alice, "clocks leaderboard", "view:"+view)).Messages
		publicly(t, answer[0], "Bob", "!Alice", "!listed")
		privately(t, answer[1], "You are not listed")
	}
	refuses(w, w.Discord.Command(bob, "clocks stats", "user:"+id(alice)+"=Alice"), "keeps their stats private")
	says(t, w.Run(alice, "clocks stats"), "Played 1")

	w.SetTime("2026-06-02T09:00:00Z")
	w.Check(w.Scheduler.Mend(t.Context()))
	says(t, w.Discord.Channel(5, 1)[0], "Bob", "!Alice")
	w.Run(alice, "clocks settings", "listed:true")
	says(t, w.Run(bob, "clocks leaderboard", "view:all"), "Alice")
}

// The fake fails any message that could ping.
func TestWhatUsersTypeIsShownAsTyped(t *testing.T) {
	t.Parallel()
	for typed, escaped := range map[string]string{
		"@everyone": `\@everyone`, "`a`": "\\`a\\`", "||a||": `\|\|a\|\|`, "_a_": `\_a\_`, "[a](b)": `\[a\](b)`,
		"<@1>": `\<\@1\>`, "a\n# b": `a \# b`, "'; DROP x; --": "'; DROP x; --", "שלום": "\u2068שלום\u2069", "{{.N}}\x00": "{{.N}}",
	} {
		t.Run(typed, func(t *testing.T) {
			w := start(t)
			u := bottest.User(7, typed)
			for _, m := range []discordtest.Message{
				w.Open(u, solveDaily(w, u), "Share"),
				w.Run(u, "clocks stats"),
				w.Run(u, "clocks leaderboard"),
				w.Run(u, "clocks race"),
				w.Press(u, w.Run(u, "clocks coop", sample), "4"),
				w.Run(u, "clocks settings", "timezone:"+typed),
				w.Run(u, "clocks daily", "puzzle:"+typed),
			} {
				says(t, m, escaped)
			}
		})
	}
}

func TestALeaderboardSaysWhyPlayWouldGiveNoRank(t *testing.T) {
	w := start(t)
	w.Press(alice, w.Run(alice, "clocks daily"), "Give up", "Give up")
	says(t, w.Run(alice, "clocks leaderboard", "variant:classic", "private:true"), "You have played today's")
	says(t, w.Run(alice, "clocks leaderboard", "variant:wild"), "!You have played")
	w.Run(carol, "clocks settings", "listed:false")
	says(t, w.Run(carol, "clocks leaderboard", "variant:classic", "private:true"), "You are not listed")

	w.Run(bob, "clocks settings", "timezone:UTC+13")
	solveDaily(w, bob)
	says(t, w.Run(bob, "clocks leaderboard", "variant:classic", "private:true"), "Clocks #883", "on puzzle #884")
	says(t, w.Run(bob, "clocks leaderboard", "variant:classic", "private:true", "view:week"), "You: 🥇")
	says(t, w.Run(alice, "clocks leaderboard", "variant:classic", "private:true", "view:week"), "You have played today's", "!press **Play**")
}

func TestStatsCountAWildDailyAndExplainEveryMarkOfTheCalendar(t *testing.T) {
	w := start(t)
	w.Solve(alice, w.Run(alice, "clocks daily", "variant:wild"))
	w.Advance(2 * day)
	w.Run(alice, "clocks settings", "style:text")
	stats := w.Run(alice, "clocks stats")
	says(t, stats, "10 points", "!has not finished")
	says(t, stats, "four weeks", "👑 at par")
	_, weeks, _ := strings.Cut(stats.Content, "four weeks")
	calendar, legend, _ := strings.Cut(weeks, "👑 at par")
	for _, mark := range calendar {
		if mark > unicode.MaxASCII && !strings.ContainsRune("👑"+legend, mark) {
			t.Errorf("the legend lacks %c", mark)
		}
	}
}

func TestAWildPlayerIsNotLeftGuessingAmongClassicResults(t *testing.T) {
	w := start(t)
	w.Solve(alice, w.Run(alice, "clocks daily", "variant:wild"))
	for _, view := range []string{"week", "all", "streak", "sprint"} {
		says(t, w.Run(alice, "clocks leaderboard", "view:"+view), "· Classic")
	}
	says(t, w.Open(alice, w.Run(alice, "clocks stats"), "Play"), "Wild #883")
}

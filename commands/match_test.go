package commands_test

import (
	"strings"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// playRound has each racer score one more than the racer before, and returns the closed card.
func playRound(w *bottest.World, card discordtest.Message, racers ...discordtest.User) discordtest.Message {
	w.T.Helper()
	for over, u := range racers {
		own := w.Open(u, card, "Join")
		for range over {
			own = w.Press(u, own, bottest.Wasted(w.T, own), "Undo")
		}
		w.Solve(u, own)
	}
	return w.Press(admin, card, "End joining")
}

func TestAMatchKeepsTotalsAndCrownsAChampion(t *testing.T) {
	w := start(t)
	first := playRound(w, w.Run(alice, "clocks race", "rounds:3", "variant:wild"), alice, bob)
	publicly(t, first, "Round 1 of 3 · Wild", "Alice **10**", "Bob **8**", "!Champion")
	refuses(w, w.Discord.Press(bob, first, "Next round"), "two minutes")

	w.Restart()
	replies := atOnce(w, w.Discord.Press(alice, first, "Next round"), w.Discord.Press(admin, first, "Next round"))
	second, copied := replies[0].Messages[0], replies[1].Messages[0]
	if second.Private {
		second, copied = copied, second
	}
	publicly(t, second, "Round 2 of 3 · Wild", "Alice **10**")
	privately(t, copied, "Round 2 of 3")
	if races := storetest.Dump(t, w.Location)["races"]; len(races) != 2 {
		t.Fatalf("there are %d races", len(races))
	}
	w.Solve(carol, w.Open(carol, copied, "Join"))
	says(t, cardAfter(w, second, time.Second), "Carol")
	second = playRound(w, second)

	w.Advance(2 * time.Minute)
	third := w.Open(bob, second, "Next round")
	w.Solve(bob, w.Open(bob, third, "Join"))
	w.Open(alice, third, "Join")
	last := cardAfter(w, third, 11*time.Minute)
	says(t, last, "Champion: **Bob**", "Bob **18**, Alice **10**, Carol **10**")
	says(t, w.Run(bob, "clocks stats"), "Races won: 1")
	says(t, w.Open(carol, last, "Rematch"), "Round 1 of 3 · Wild", "!Points in the match")
	refuses(w, w.Discord.Command(alice, "clocks race", "rounds:11"), "rounds\\:11")
}

func TestPlacesEarnLessAndLessButEverySolveEarnsOne(t *testing.T) {
	w := start(t)
	racers := crowd(9)
	card := playRound(w, w.Run(alice, "clocks race", "rounds:2"), racers...)
	says(t, card, "**10**", "**8**", "**6**", "**5**")
	for _, u := range racers[:4] {
		w.Press(u, w.Run(u, "clocks privacy"), "Delete", "Delete my data")
	}
	next := w.Open(alice, card, "Next round")
	if says(t, next, "**4**", "**3**", "**2**", "!000"); strings.Count(next.Text(), "**1**") != 2 {
		t.Errorf("the totals are:\n%s", next.Text())
	}
	w.Press(racers[4], w.Run(racers[4], "clocks privacy"), "Delete", "Delete my data")
	if last := cardAfter(w, next, time.Minute); strings.Count(last.Text(), "**1**") != 2 {
		t.Errorf("the last totals are:\n%s", last.Text())
	}
}

func TestAHardRaceClosesLaterAndIsSolvedOnlyInPrivateMeanwhile(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race", "difficulty:expert")
	own := w.Open(bob, card, "Join")
	w.Press(alice, card, "End joining")
	closesAt := w.Now().Add(time.Duration(bottest.Board(t, own).Par()) * 10 * time.Second)
	board := "board:" + own.Content
	privately(t, w.Run(inServer(carol, 1), "clocks solve", board), "Shortest solution", "Only you")
	refuses(w, w.Discord.Command(carol, "clocks coop", board), "open race")

	says(t, cardAfter(w, card, closesAt.Sub(w.Now())-time.Second), "!race is over")
	says(t, cardAfter(w, card, time.Second), "race is over")
	publicly(t, w.Run(carol, "clocks solve", board), "Shortest solution")
}

func TestARacersOwnMessagesKeepThemInTheMatch(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race", "rounds:2")
	w.Solve(alice, w.Open(alice, card, "Join"))
	own := w.Press(bob, w.Open(bob, card, "Join"), "Hint")
	card = w.Press(alice, card, "End joining")
	says(t, w.Do(w.Discord.Press(carol, card, "Join")).Messages[0], "join the next one")
	end := w.Solve(bob, own)
	says(t, end, "Round 1 of 2", "You: 🥈 **Bob** · 8 points")
	hasButtons(t, end, "Practice", "Why?", "Retry", "Learn")
}

func TestNextRoundOnAnOldCardShowsTheRoundThatHasBegun(t *testing.T) {
	w := start(t)
	first := playRound(w, w.Run(alice, "clocks race", "rounds:3"), alice, bob)
	second := w.Open(alice, first, "Next round")
	privately(t, w.Open(bob, first, "Next round"), "Round 2 of 3")
	w.Open(alice, playRound(w, second, alice), "Next round")
	privately(t, w.Open(bob, first, "Next round"), "Round 3 of 3")
	expectRaces(w, 3)
}

func TestAMatchsCardShowsWhoGaveUp(t *testing.T) {
	w := start(t)
	second := w.Open(alice, playRound(w, w.Run(alice, "clocks race", "rounds:2"), alice, bob), "Next round")
	w.Press(bob, w.Open(bob, second, "Join"), "Give up", "Give up")
	says(t, playRound(w, second, alice), "Not solved: Bob", "Bob **8**")
}

func TestChampionsWithSimilarNamesCanBeToldApart(t *testing.T) {
	w := start(t)
	w.SetTime("2026-06-07T12:00:00Z")
	one, other := bottest.User(11, "Christopher Robinson"), bottest.User(12, "Christopher Roberts")
	first := playRound(w, w.Run(alice, "clocks race", "rounds:2"), one, other)
	says(t, playRound(w, w.Open(alice, first, "Next round"), other, one), "Champions", one.Name, other.Name)

	w.Run(admin, "clocks-admin schedule", "channel:5", "time:9am")
	solveDaily(w, one)
	solveDaily(w, other)
	w.Advance(day)
	w.Check(w.Scheduler.Mend(t.Context()))
	says(t, w.Discord.Channel(5, 1)[0], one.Name, other.Name)
}

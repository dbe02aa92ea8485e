package commands_test

import (
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

func TestResumeBringsBackAMatch(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race", "rounds:2")
	w.Advance(time.Second)
	own := w.Do(w.Discord.Press(bob, card, "Join")).Messages[0]
	w.Restart()
	privately(t, w.Run(bob, "clocks resume"), "to go")
	w.Solve(bob, own)
	w.Advance(time.Hour)

	card = w.Run(bob, "clocks resume")
	publicly(t, card, "Round 1 of 2", "Bob **10**")
	w.Open(bob, card, "Next round")
	card = w.Run(alice, "clocks resume")
	publicly(t, card, "Round 2 of 2")
	w.Solve(bob, w.Do(w.Discord.Press(bob, card, "Join")).Messages[0])
	w.Advance(time.Hour)
	for _, u := range []discordtest.User{alice, bob, carol} {
		privately(t, w.Run(u, "clocks resume"), "no unfinished game")
	}
}

func TestResumeBringsBackAChallengeAndOffersThePlayersOwnGame(t *testing.T) {
	w := start(t)
	w.Run(alice, "clocks play", sample)
	w.Advance(time.Second)
	w.Run(alice, "clocks challenge")
	w.Advance(time.Hour)
	privately(t, w.Run(inServer(alice, 1), "clocks resume"), "no unfinished game")
	both := w.Do(w.Discord.Command(alice, "clocks resume")).Messages
	publicly(t, both[0], "has posted a challenge")
	privately(t, both[1], "more games open")
	privately(t, w.Open(alice, both[1], "My own game"), "Practice", "4 to go")
	w.Solve(bob, w.Do(w.Discord.Press(bob, both[0], "Join")).Messages[0])
	w.Refresh()
	w.Advance(time.Second)
	w.Refresh()
	says(t, w.Discord.Current(both[0]), "🥇 **Bob**")

	w.Advance(day)
	privately(t, w.Run(alice, "clocks resume"), "Practice")
}

func TestResumeBringsBackARunBetweenTwoBoards(t *testing.T) {
	w := start(t)
	board := w.Run(alice, "clocks coop")
	for i, key := range bottest.Needed(t, board) {
		board = w.Press([]discordtest.User{bob, carol}[i%2], board, key)
	}
	w.Restart()
	w.Advance(day)
	board = w.Run(bob, "clocks resume")
	publicly(t, board, "Run 1")
	w.Press(bob, board, "Next board")
	w.Advance(time.Second)
	w.Run(carol, "clocks race")
	board = w.Open(carol, w.Do(w.Discord.Command(carol, "clocks resume")).Messages[1], "Co-op")
	publicly(t, board, "Run 1", "to go")
	w.Advance(time.Hour)
	w.Press(alice, board, "Give up", "Give up")
	privately(t, w.Run(carol, "clocks resume"), "no unfinished game")
}

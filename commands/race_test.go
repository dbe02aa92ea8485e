package commands_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// cardAfter returns the card as timed work leaves it after a while.
func cardAfter(w *bottest.World, card discordtest.Message, wait time.Duration) discordtest.Message {
	w.T.Helper()
	w.Advance(wait)
	w.Refresh()
	return w.Discord.Current(card)
}

func TestARaceFromJoinToRematch(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race")
	publicly(t, card, "Race · medium", "Nobody has joined", "!🕛", "!```")
	copies := map[string]discordtest.Message{}
	for _, u := range []discordtest.User{alice, bob, carol, admin} {
		copies[u.Name] = w.Open(u, card, "Join")
		privately(t, copies[u.Name], copies["Alice"].Content)
		w.Advance(time.Second)
	}
	board := copies["Alice"].Content
	w.Press(alice, copies["Alice"], "Hint")
	says(t, w.Open(alice, card, "Join"), "Score 1")
	refuses(w, w.Discord.Command(alice, "clocks solve", "board:"+board), "spoil the race")
	refuses(w, w.Discord.Press(bob, card, "End joining"), "who started")

	waiting := w.Solve(alice, copies["Alice"])
	says(t, waiting, "still be racing", "Time 0:05.", "So far you are in place 1 of 4", "!shortest solution")
	says(t, w.Press(alice, waiting, "Review"), "!Shortest solution")
	w.Solve(carol, copies["Carol"])
	w.Solve(bob, copies["Bob"])
	says(t, cardAfter(w, card, time.Second), "🥇 **Carol**", "🥈 **Bob**", "🥉 **Alice**", "Playing: Admin", "!"+board)

	says(t, w.Press(alice, card, "End joining"), "Nobody else can join")
	privately(t, w.Open(bottest.User(9, "Late"), card, "Join"), "Joining has ended")
	w.Restart()
	says(t, cardAfter(w, card, 59*time.Second), "!race is over")
	closed := cardAfter(w, card, time.Second)
	publicly(t, closed, "race is over", board, "shortest solution", "Not solved: Admin")
	if token := storetest.Dump(t, w.Location)["live_messages"][0]["token"]; token != "" {
		t.Errorf("the token outlived the closing edit: %s", token)
	}

	says(t, w.Press(alice, waiting, "Review"), "place 3 of 4")
	refuses(w, w.Discord.Press(admin, copies["Admin"], "1"), "game is over")
	says(t, w.Discord.Current(copies["Admin"]), "time ran out")
	says(t, w.Run(alice, "clocks solve", "board:"+board), "Shortest solution")
	publicly(t, w.Open(bob, closed, "Rematch"), "Race · medium", "**Bob** or a moderator ends")
}

func TestARaceClosesOnTimeThoughNobodyPresses(t *testing.T) {
	w := start(t)
	empty, joined := w.Run(alice, "clocks race"), w.Run(alice, "clocks race")
	w.Open(bob, joined, "Join")
	w.Restart()
	says(t, cardAfter(w, empty, 10*time.Minute), "Nobody joined")
	says(t, w.Discord.Current(joined), "Nobody else can join")
	says(t, cardAfter(w, joined, time.Minute), "race is over", "Not solved: Bob")
}

func TestARaceClosesEarlyOnceNobodyIsLeftPlaying(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race")
	own := w.Open(bob, card, "Join")
	w.Press(alice, card, "End joining")
	says(t, w.Solve(bob, own), "place 1 of 1")
	says(t, cardAfter(w, card, time.Second), "race is over")
}

func TestAPressRepairsACardWhoseTokenExpired(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race")
	says(t, cardAfter(w, card, time.Hour), "Press **Join**")
	privately(t, w.Open(bob, card, "Join"), "Joining has ended")
	says(t, w.Discord.Current(card), "Nobody joined")
}

func TestAHundredRacersFitTheCardWhichIsEditedAtMostOnceASecond(t *testing.T) {
	w := start(t)
	users := crowd(105)
	card := w.Run(alice, "clocks race")
	copies := map[discordtest.User]discordtest.Message{}
	join := func(u discordtest.User) *discordtest.Interaction { return w.Discord.Press(u, card, "Join") }
	// Waves keep a slow machine within Discord's deadline. The last one fights over two places.
	for wave := range slices.Chunk(users, 7) {
		for i, reply := range atOnce(w, forEach(wave, join)...) {
			if strings.Contains(reply.Messages[0].Text(), "That is full") {
				privately(t, reply.Messages[0], "100 players")
			} else {
				copies[wave[i]] = reply.Messages[0]
			}
		}
	}
	says(t, cardAfter(w, card, time.Second), "100 playing · 0 finished")
	finishers := sized(100, 20)
	for _, u := range slices.Collect(maps.Keys(copies))[:finishers] {
		w.Solve(u, copies[u])
		cardAfter(w, card, 0)
	}
	edits := cardAfter(w, card, 12*time.Minute).EditedAt
	says(t, w.Discord.Current(card), "race is over", fmt.Sprintf("and %d more", finishers-12))
	if len(edits) < finishers/5 {
		t.Errorf("the card followed the race with only %d edits", len(edits))
	}
	for i := 1; i < len(edits); i++ {
		if gap := edits[i].Sub(edits[i-1]); gap < time.Second {
			t.Fatalf("edit %d came after %v", i, gap)
		}
	}
}

func TestARacersBoardFollowsTheEndOfJoiningAndOfTheRace(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race")
	own := w.Open(bob, card, "Join")
	says(t, own, countdown(t, "2026-06-01T12:11:00Z"))
	w.SetTime("2026-06-01T12:02:00Z")
	w.Press(alice, card, "End joining")
	says(t, cardAfter(w, own, time.Second), countdown(t, "2026-06-01T12:03:00Z"))
	end := cardAfter(w, own, time.Minute)
	says(t, end, "time ran out")
	if _, hasKey := end.Button("1"); hasKey {
		t.Error("the board kept its keys")
	}
}

// onlyPublic returns the one public message among replies of one message each.
func onlyPublic(t *testing.T, replies []discordtest.Reply) discordtest.Message {
	t.Helper()
	public := slices.DeleteFunc(slices.Clone(replies), func(r discordtest.Reply) bool { return r.Messages[0].Private })
	if len(public) != 1 {
		t.Fatalf("%d replies are public", len(public))
	}
	return public[0].Messages[0]
}

func expectRaces(w *bottest.World, want int) {
	w.T.Helper()
	if got := len(storetest.Dump(w.T, w.Location)["races"]); got != want {
		w.T.Errorf("there are %d races, want %d", got, want)
	}
}

func TestTwelvePressesOfRematchStartOneRace(t *testing.T) {
	onOneBotAndOnTwo(t, func(t *testing.T, w *bottest.World, send sender) {
		closed := playRound(w, w.Run(alice, "clocks race", "difficulty:hard"), alice)
		rematch := func(u discordtest.User) *discordtest.Interaction { return w.Discord.Press(u, closed, "Rematch") }
		card := onlyPublic(t, send(forEach(crowd(12), rematch)...))
		says(t, card, "Race · hard", "Nobody has joined")

		late := w.Open(bob, closed, "Rematch")
		privately(t, late, "Race · hard")
		w.Open(bob, late, "Join")
		says(t, cardAfter(w, card, time.Second), "Playing: Bob")
		expectRaces(w, 2)
	})
}

func TestPlacesBelowThirdHaveAScoreAndATime(t *testing.T) {
	w := start(t)
	closed := playRound(w, w.Run(alice, "clocks race"), crowd(5)...)
	if text := closed.Text(); strings.Count(text, "Score ") != 5 || strings.Count(text, "⏱️") != 5 {
		t.Errorf("the card says:\n%s", text)
	}
}

package commands_test

import (
	"fmt"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

func TestAMatchGoesOnWithoutItsStarter(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race", "rounds:3")
	w.Solve(bob, w.Open(bob, card, "Join"))
	refuses(w, w.Discord.Press(bob, card, "End joining"), "a minute old")
	playing := w.Open(carol, card, "Join")
	w.Advance(time.Minute)
	refuses(w, w.Discord.Press(bob, card, "End joining"), "still playing")
	w.Solve(carol, playing)
	w.Run(crowd(1)[0], "clocks help")
	refuses(w, w.Discord.Press(crowd(1)[0], card, "End joining"), "has finished")

	second := w.Open(bob, w.Press(bob, card, "End joining"), "Next round")
	says(t, second, "Round 2 of 3", "**Bob** or a moderator")
	refuses(w, w.Discord.Press(alice, second, "End joining"), "started this race")
}

func TestARoundThatNobodyJoinedIsPlayedAgain(t *testing.T) {
	w := start(t)
	card := w.Run(alice, "clocks race", "rounds:2")
	for _, round := range []string{"Round 1 of 2", "Round 2 of 2"} {
		for range 2 {
			card = w.Press(alice, card, "End joining")
			says(t, card, "Nobody joined", "!solution", "!🕛")
			card = w.Open(alice, card, "Next round")
			says(t, card, round)
		}
		w.Solve(bob, w.Open(bob, card, "Join"))
		if card = w.Press(alice, card, "End joining"); round == "Round 1 of 2" {
			card = w.Open(alice, card, "Next round")
		}
	}
	says(t, card, "Champion: **Bob**", "Bob **20**")
}

func TestARaceIsWonOnlyAgainstAnOpponent(t *testing.T) {
	w := start(t)
	for _, opposed := range []bool{false, true} {
		card := w.Run(alice, "clocks race")
		w.Solve(alice, w.Open(alice, card, "Join"))
		if opposed {
			w.Press(bob, w.Open(bob, card, "Join"), "Give up", "Give up")
		}
		w.Press(alice, card, "End joining")
	}
	says(t, w.Run(alice, "clocks stats"), "Races won: 1")
}

func TestEveryoneInAGroupOfTwelveIsNamed(t *testing.T) {
	w := start(t)
	race, match := w.Run(alice, "clocks race"), w.Run(alice, "clocks race", "rounds:2")
	coop := w.Run(alice, "clocks coop", "board:9 12 9 12 3 12 9 12 9")
	var names []string
	for i := range 12 {
		u := bottest.User(100+i, fmt.Sprintf("Player%c", 'A'+i))
		names, coop = append(names, u.Name), w.Press(u, coop, bottest.Needed(t, coop)[0])
		for _, card := range []discordtest.Message{race, match} {
			if own := w.Open(u, card, "Join"); i%4 == 0 {
				w.Press(u, own, "Give up", "Give up")
			} else {
				w.Solve(u, own)
			}
		}
	}
	says(t, w.Press(alice, race, "End joining"), names...)
	says(t, w.Press(alice, match, "End joining"), names...)
	says(t, w.Press(alice, coop, "Give up", "Give up"), names...)
}

package commands_test

import (
	"testing"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

func TestAskTheChannelPostsThePositionAndLeavesTheOwnGame(t *testing.T) {
	w := start(t)
	own := w.Run(alice, "clocks play", "variant:wild", "difficulty:medium")
	own = w.Press(alice, own, bottest.Needed(t, own)[0])
	crossed := bottest.Wasted(t, own)
	own = crossOut(w, alice, own, crossed)
	asking := w.Press(alice, own, "Give up")
	refuses(w, w.Discord.Press(bob, asking, "Ask the channel"), "somebody else's")

	asked := w.Open(alice, asking, "Ask the channel")
	publicly(t, asked, own.Content, "**Alice** asks for help", "Score 0", "!Run")
	hasCrossed(t, asked, crossed)
	privately(t, w.Discord.Current(own), own.Text())
	refuses(w, w.Discord.Press(alice, asking, "Ask the channel"), "already")

	end := w.Solve(bob, asked)
	says(t, end, "Solved at par", "**Alice** asked for help", "!Run")
	privately(t, w.Open(alice, end, "Why?"), "shortest solution")
	privately(t, w.Run(alice, "clocks resume"), own.Content, "Score 1")
	solved := w.Solve(alice, own)
	says(t, solved, "Solved at par")
	if _, offered := solved.Button("Challenge"); offered {
		t.Error("a game that others helped with can become a challenge")
	}
}

func TestAskTheChannelIsOnlyForPracticeAndOldPuzzlesWhereThereAreOthers(t *testing.T) {
	w := start(t)
	for _, board := range []discordtest.Message{w.Run(alice, "clocks play"), w.Run(alice, "clocks daily", "puzzle:1")} {
		publicly(t, w.Open(alice, w.Press(alice, board, "Give up"), "Ask the channel"), board.Content, "asks for help")
	}

	isNotOffered := func(u discordtest.User, board discordtest.Message, cause string) {
		t.Helper()
		asking := w.Press(u, board, "Give up")
		if _, offered := asking.Button("Ask the channel"); offered {
			t.Errorf("it is offered under:\n%s", asking.Text())
		}
		refuses(w, w.Discord.PressID(u, board, toolOf(t, board, interaction.VerbAsk)), cause)
	}
	for _, board := range []discordtest.Message{
		w.Run(bob, "clocks daily"),
		w.Run(bob, "clocks daily", "puzzle:882"), // Somebody may still earn points for it.
		w.Run(bob, "clocks ladder"),
		w.Run(bob, "clocks coop"),
		w.Open(bob, w.Run(alice, "clocks race"), "Join"),
		w.Open(bob, w.Run(alice, "clocks challenge"), "Join"),
	} {
		isNotOffered(bob, board, "can no longer be posted")
	}
	isNotOffered(inDM(carol), w.Run(inDM(carol), "clocks play"), "in a server")
}

package commands_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

func byCommand(command string, options ...string) func(*bottest.World, discordtest.User) discordtest.Message {
	return func(w *bottest.World, u discordtest.User) discordtest.Message { return w.Run(u, command, options...) }
}

// kindCases says how each kind of game is begun, on a board of par 2 or more, and what becomes of it.
var kindCases = map[game.Mode]struct {
	begin func(*bottest.World, discordtest.User) discordtest.Message
	// guarded describes the game while it is open, and kept describes it after it was solved.
	guarded, kept, outlivesItsStarter bool
}{
	game.Practice: {begin: byCommand("clocks play")},
	game.Daily:    {begin: byCommand("clocks daily"), guarded: true, kept: true},
	game.Archive:  {begin: byCommand("clocks daily", "puzzle:1")},
	game.Coop:     {begin: byCommand("clocks coop", sample), outlivesItsStarter: true},
	game.Racing: {guarded: true, begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
		return w.Open(u, w.Run(u, "clocks race"), "Join")
	}},
	game.Challenged: {guarded: true, begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
		return w.Open(u, w.Run(u, "clocks challenge"), "Join")
	}},
	game.Lesson: {begin: func(w *bottest.World, u discordtest.User) discordtest.Message {
		return w.Do(w.Discord.PressID(u, w.Run(u, "clocks help"), "learn:3")).Messages[0]
	}},
	game.WildDaily: {begin: byCommand("clocks daily", "variant:wild"), guarded: true, kept: true},
	game.Ladder:    {begin: byCommand("clocks ladder"), guarded: true},
	game.Sprint:    {begin: byCommand("clocks sprint", "variant:wild"), guarded: true},
}

// lastOrNext presses a needed key, but stops a sprint once it has solved a board.
func lastOrNext(w *bottest.World, m discordtest.Message) *discordtest.Interaction {
	if strings.Contains(m.Text(), "Solved 1 ") {
		return w.Discord.Press(alice, w.Press(alice, m, "Give up"), "Give up")
	}
	return w.Discord.Press(alice, m, bottest.Needed(w.T, m)[0])
}

func finish(w *bottest.World, m discordtest.Message) discordtest.Message {
	for strings.Contains(m.Text(), "to go") {
		m = *w.Do(lastOrNext(w, m)).Update
	}
	return m
}

func TestEveryKindOfGame(t *testing.T) {
	t.Parallel()
	for _, kind := range game.Kinds() {
		tc, described := kindCases[kind.Mode]
		if !described {
			t.Fatalf("add %s to kindCases", kind.Mode)
		}
		// Each check starts one press into a game.
		check := func(name string, run func(*testing.T, *bottest.World, discordtest.Message)) {
			t.Run(string(kind.Mode)+" "+name, func(t *testing.T) {
				w := start(t)
				first := tc.begin(w, alice)
				m := w.Press(alice, first, bottest.Needed(t, first)[0])
				expectRow(w, "games mode="+string(kind.Mode))
				run(t, w, m)
			})
		}
		stored := func(w *bottest.World, table string) int { return len(storetest.Dump(w.T, w.Location)[table]) }

		check("is resumed after a restart", func(t *testing.T, w *bottest.World, m discordtest.Message) {
			w.Restart()
			resumed := w.Run(alice, "clocks resume")
			sameButtons := kind.Shared || reflect.DeepEqual(resumed.Rows, m.Rows) // A shared game moves, and gets new ones.
			if resumed.Content != m.Content || !sameButtons || resumed.Private != m.Private {
				t.Errorf("got\n%s\nwant\n%s", resumed.Text(), m.Text())
			}
			if kind.Shared {
				m = resumed
			}
			says(t, finish(w, m), "!to go")
			w.Advance(2 * day) // An open race's card can be resumed too.
			refuses(w, w.Discord.Command(alice, "clocks resume"), "no unfinished game")
		})
		check("counts a redelivered press once, the last one too", func(t *testing.T, w *bottest.World, m discordtest.Message) {
			for steps := 2; strings.Contains(m.Text(), "to go"); steps++ {
				press := lastOrNext(w, m)
				m = *atOnce(w, press, press)[1].Update
				if got := stored(w, "steps"); got != steps {
					t.Fatalf("%d presses made %d steps", steps, got)
				}
			}
			expectRow(w, "games ended=1")
		})
		check("is guarded or not", func(t *testing.T, w *bottest.World, m discordtest.Message) {
			verdict := map[bool]string{true: "!Shortest solution", false: "Shortest solution"}
			keys := "keys:" + bottest.Keypad(t, m).String()
			says(t, w.Run(alice, "clocks solve", "board:"+m.Content, keys), verdict[tc.guarded])
			says(t, w.Run(bob, "clocks solve", "board:"+m.Content, keys), verdict[false])
		})
		check("is exported and deleted", func(t *testing.T, w *bottest.World, _ discordtest.Message) {
			menu := w.Run(alice, "clocks privacy")
			var export struct{ Games, Steps []struct{ Mode game.Mode } }
			w.Check(json.Unmarshal(w.Open(alice, menu, "Export").Files["clocksbot-export.json"], &export))
			if len(export.Games) != 1 || export.Games[0].Mode != kind.Mode || len(export.Steps) != 1 {
				t.Errorf("the export holds %+v", export)
			}
			w.Press(alice, menu, "Delete", "Delete my data")
			for table, rows := range storetest.Dump(t, w.Location) {
				if slices.ContainsFunc(rows, mentionsAlice) {
					t.Errorf("%s still holds %v", table, rows)
				}
			}
			if stays := stored(w, "games") == 1; stays != tc.outlivesItsStarter {
				t.Errorf("does the game stay? %v", stays)
			}
		})
		check("is kept or purged", func(t *testing.T, w *bottest.World, m discordtest.Message) {
			finish(w, m)
			w.PurgeAfter(31 * day)
			if kept := stored(w, "games") == 1; kept != tc.kept {
				t.Errorf("is the game kept? %v", kept)
			}
		})
	}
}

func TestANewcomerIsToldWhatParAndTheTableAre(t *testing.T) {
	const par, heading = "**Par** is the fewest presses", "These keys turn each clock:\n```"
	w := start(t)
	says(t, w.Run(alice, "clocks daily"), par)
	says(t, w.Run(alice, "clocks ladder"), par, heading, "One wrong press loses")
	says(t, w.Run(alice, "clocks sprint", "variant:wild"), "!Par", heading, "costs you 10 seconds")
	says(t, w.Open(alice, w.Run(alice, "clocks race", "variant:wild"), "Join"), par, heading)
	for _, command := range []string{"clocks daily", "clocks play", "clocks coop"} {
		says(t, w.Run(alice, command, "variant:wild"), par, heading)
	}
	solveDaily(w, alice)
	says(t, w.Run(alice, "clocks play"), "!"+par)
}

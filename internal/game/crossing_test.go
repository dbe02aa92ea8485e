package game

import (
	"errors"
	"math/rand/v2"
	"testing"

	"clocksbot/solver"
)

// meddle makes random presses, uses the tools and crosses out random keys, without solving the game.
func meddle(t *testing.T, g Game, random *rand.Rand) Game {
	t.Helper()
	for range random.IntN(20) {
		var next Game
		var err error
		switch random.IntN(4) {
		case 0:
			if next, err = g.CrossOut(solver.KeySet(random.IntN(512))<<1, noon); next.Log != g.Log || next.State() != g.State() {
				t.Fatalf("crossing out made a step after %q", g.Log)
			}
		case 1:
			next, err = try(g, alice, []Action{Undo, Undo, Hint, Hint, Restart}[random.IntN(5)], TurnPause)
		default:
			next, err = try(g, alice, Press(solver.Move(1+random.IntN(9))), TurnPause)
		}
		if err != nil && !errors.Is(err, ErrNothingToUndo) {
			t.Fatalf("after %q: %v", g.Log, err)
		}
		if next.State().Status == Playing {
			g = next
		}
	}
	return g
}

func TestFollowingHintsSolvesAGameWhateverWasCrossedOut(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 2))
	for n := range 200 {
		g := meddle(t, dealt(Wild, Difficulties()[n%4], random), random)
		for g.State().Status == Playing {
			if g = play(t, g, alice, "h"); g.ShouldUndo() {
				g = play(t, g, alice, "u")
				continue
			}
			advice := g.Advice()
			key := advice[len(advice)-1].Key()
			if g.Crossed.Has(key) {
				t.Fatalf("%v on %v, log %q: the hint names key %v, which stays crossed out", g.Keypad, g.Start, g.Log, key)
			}
			if g = play(t, g, alice, string(Press(key))); !g.MarkAt(len(g.Log) - 1).Helps() {
				t.Fatalf("%v on %v, log %q: the hint was wrong", g.Keypad, g.Start, g.Log)
			}
		}
		if g.State().Status != Solved {
			t.Fatalf("%v on %v is not solved by %q", g.Keypad, g.Start, g.Log)
		}
	}
}

func TestTheToolsCrossKeysOutAndBringThemBack(t *testing.T) {
	for _, tc := range []struct {
		name, before string
		crossed      solver.KeySet
		action       string
		want         solver.KeySet
	}{
		{"undoing a wrong press", "3", solver.SetOf(2), "u", solver.SetOf(2, 3)},
		{"undoing a right press", "4", solver.SetOf(2, 4), "u", solver.SetOf(2)},
		{"a hint that names the key", "147", solver.SetOf(2, 4), "h", solver.SetOf(2)},
		{"a restart", "4", solver.SetOf(2, 4), "r", 0},
		{"a restart before any press", "", solver.SetOf(2, 4), "r", 0},
	} {
		// This lesson is solved by 1 4 4 7.
		g, err := play(t, NewLesson(Origin{Owner: alice.ID, StartedAt: noon}, WildLesson), alice, tc.before).CrossOut(tc.crossed, noon)
		if got := play(t, g, alice, tc.action).Crossed; err != nil || got != tc.want {
			t.Errorf("%s leaves %v crossed out, want %v (%v)", tc.name, got.Keys(), tc.want.Keys(), err)
		}
	}
}

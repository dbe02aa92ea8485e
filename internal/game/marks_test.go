package game

import (
	"math/rand/v2"
	"strings"
	"testing"

	"clocksbot/solver"
)

func TestAPressThatOnlyMendsAWrongOneHasItsOwnMark(t *testing.T) {
	letters := [...]string{MarkCloser: "R", MarkWasted: "W", MarkMending: "M", MarkUndo: "u", MarkRestart: "r", MarkHint: "h"}
	for actions, want := range map[string]string{
		"11111":    "WMMMW",
		"44444":    "RWMMM",
		"1451h181": "WRRMhMRM",
		"11u1":     "WMuM",
		"44uu4":    "RWuuR",
		"44r4":     "RWrR",
	} {
		g := sampleGame(Practice)
		g.Log = Log(actions)
		var got strings.Builder
		for _, mark := range g.Marks() {
			got.WriteString(letters[mark])
		}
		if got.String() != want {
			t.Errorf("%s is marked %s, want %s", actions, got.String(), want)
		}
	}
}

func TestTheRightPressesAloneAreAlwaysPartOfAShortestSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(27, 1))
	for _, v := range Variants() {
		for n := range 40 {
			g := dealt(v, Difficulties()[n%4], random)
			for len(g.Log) < 30 && g.State().Status == Playing {
				g = play(t, g, alice, string(Press(solver.Move(1+random.IntN(g.Keypad.Len())))))
			}
			var right []solver.Move
			for step, mark := range g.Marks() {
				if key, _ := Action(g.Log[step]).Move(); mark == MarkCloser {
					right = append(right, key)
				}
			}
			if left := g.Keypad.Par(g.Keypad.Apply(g.Start, right...)); len(right)+left != g.Par() {
				t.Fatalf("%v on %v, log %q: %v leave %d to go at par %d", g.Keypad, g.Start, g.Log, right, left, g.Par())
			}
		}
	}
}

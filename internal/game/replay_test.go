package game

import (
	"strings"
	"testing"

	"clocksbot/solver"
)

// Replaying a game always allocates memory, so a call that allocates nothing has not replayed it.
func TestAPressReplaysOnlyItsOwnStep(t *testing.T) {
	g := New(Origin{}, Practice, solver.Sample)
	g.Log = Log(strings.Repeat("12uh", 50))
	loaded := g.Replayed()
	var pressed Game
	var err error
	applying := testing.AllocsPerRun(10, func() { pressed, err = loaded.Apply(Act{Action: Press(4)}) })
	reading := testing.AllocsPerRun(10, func() {
		pressed.Result()
		pressed.Ending(pressed.ActedAt)
	})
	if g.Log += "4"; err != nil || applying > 3 || reading > 0 || pressed.State() != g.State() {
		t.Errorf("%v and %v allocations led to %+v, %v", applying, reading, pressed.State(), err)
	}
}

func TestAReplayFollowsAChangedLogOrBoard(t *testing.T) {
	g := Game{Start: solver.Sample, Log: "45"}.Replayed()
	branch := g
	g.Log, branch.Log = "458", "451"
	g, branch = g.Replayed(), branch.Replayed()
	shorter, moved := g, g
	shorter.Log, moved.Start = "4", solver.Sample.Apply(2)
	for _, changed := range []Game{g, branch, shorter, moved} {
		if got, want := changed.State(), (Game{Start: changed.Start, Log: changed.Log}).State(); got != want {
			t.Errorf("%s: got %+v, want %+v", changed.Log, got, want)
		}
	}
}

func TestTheGamesOfInteractionsHaveDifferentIDs(t *testing.T) {
	seen := map[ID]bool{}
	for id := ID(1400000000000000000); id < 1400000000000000300; id++ {
		for n := range 300 {
			if nth := id.nth(n); seen[nth] || (nth < 0) != (n > 0) {
				t.Fatalf("game %d of %d is %d", n, id, nth)
			}
			seen[id.nth(n)] = true
		}
	}
}

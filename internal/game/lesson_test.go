package game

import (
	"slices"
	"testing"

	"clocksbot/internal/reason"
	"clocksbot/solver"
)

// newIdeas holds the kinds of argument that each lesson is the first to teach.
var newIdeas = map[int][]reason.Kind{
	1: {reason.LastPress}, 2: {reason.AtTwelve, reason.OneClock}, 6: {reason.NeedsMore}, 3: {reason.NoEdges},
	8: {reason.TwoClocks}, 10: {reason.ThreeClocks}, 4: {reason.EdgeSum},
}

func TestALessonsHintsUseOnlyWhatHasBeenTaught(t *testing.T) {
	var taught []reason.Kind
	for _, id := range Lessons() {
		taught = append(taught, newIdeas[id]...)
		start, seen := NewLesson(Origin{Owner: alice.ID, StartedAt: noon}, id), map[solver.Board]bool{}
		for _, idea := range newIdeas[id] {
			if !slices.ContainsFunc(start.Advice(), func(s reason.Step) bool { return s.Kind == idea }) {
				t.Errorf("the first hint of lesson %d does not use its own idea: %+v", id, start.Advice())
			}
		}
		// The right presses may be made in any order.
		for games := []Game{start}; len(games) > 0; games = games[1:] {
			g := games[0]
			if seen[g.State().Board] {
				continue
			}
			seen[g.State().Board] = true
			for _, step := range g.Advice() {
				if !slices.Contains(taught, step.Kind) {
					t.Errorf("lesson %d after %q: the hint's step %+v has not been taught", id, g.Log, step)
				}
			}
			solution, _ := g.Keypad.Solve(g.State().Board)
			for _, key := range solution.Moves() {
				games = append(games, play(t, g, alice, string(Press(key))))
			}
		}
	}
}

func TestWhatALessonSaysOfItsBoardIsTrue(t *testing.T) {
	clocks := func(letters string) (set solver.Key) {
		for _, letter := range letters {
			set |= 1 << (letter - 'A')
		}
		return set
	}
	claim := func(kind reason.Kind, these, other string, presses int, keys ...solver.Move) reason.Step {
		return reason.Step{Kind: kind, Keys: reason.SetOf(keys...), Presses: presses, Clocks: clocks(these), Other: clocks(other)}
	}
	for id, claims := range map[int][]reason.Step{
		1:  {claim(reason.LastPress, "", "", 1, 1)},
		2:  {claim(reason.AtTwelve, "H", "", 0, 5, 7, 8, 9), claim(reason.OneClock, "G", "", 2, 4)},
		6:  {claim(reason.NeedsMore, "G", "H", 1, 4)},
		7:  {claim(reason.AtTwelve, "CG", "", 0, 2, 3, 4, 6, 7, 8)},
		3:  {claim(reason.NoEdges, "", "", 0, 2, 4, 6, 8), claim(reason.OneClock, "A", "", 2, 1)},
		9:  {claim(reason.OneClock, "C", "", 0, 2), claim(reason.OneClock, "D", "", 2, 4)},
		8:  {claim(reason.TwoClocks, "C", "I", 0, 3), claim(reason.TwoClocks, "D", "G", 2, 2)},
		10: {claim(reason.ThreeClocks, "AC", "B", 1, 4)},
	} {
		g := NewLesson(Origin{}, id)
		r := reader{keypad: g.Keypad, board: g.Start}
		for _, step := range claims {
			if !r.believes(step) {
				t.Errorf("lesson %d: %+v is false", id, step)
			}
			r.board, r.crossed = r.after(step.Key(), step.Presses), r.crossed|step.Keys
		}
		if id == 10 && len(r.openKeys(func(m solver.Move) bool { return len((g.Keypad.Key(m) & clocks("HI")).String()) == 1 }).Keys()) != 1 {
			t.Error("lesson 10: H and I do not differ by one key")
		}
	}
	laps := NewLesson(Origin{}, LapsLesson)
	if r := (reader{board: laps.Start}); r.hasNoLaps(clocks("E")) || !r.hasNoLaps(clocks("ABCDFGHI")) {
		t.Error("E is not the one clock that makes a lap")
	}
	for _, id := range Lessons()[:slices.Index(Lessons(), LapsLesson)] {
		if NewLesson(Origin{}, id).Start.Laps() > 0 {
			t.Errorf("lesson %d has a lap before laps are taught", id)
		}
	}
}

package game

import (
	"slices"
	"testing"

	"clocksbot/solver"
)

// newIdeas holds the kinds of argument that each lesson is the first to teach.
var newIdeas = map[int][]solver.Kind{
	1: {solver.LastPress}, 2: {solver.AtTwelve, solver.OneClock}, 6: {solver.NeedsMore},
	4: {solver.EdgeCount}, 3: {solver.Corner}, 5: {solver.Centre},
	8: {solver.TwoClocks}, 10: {solver.ThreeClocks},
}

func TestALessonsHintsUseOnlyWhatHasBeenTaught(t *testing.T) {
	var taught []solver.Kind
	for _, id := range Lessons() {
		taught = append(taught, newIdeas[id]...)
		start, seen := NewLesson(Origin{Owner: alice.ID, StartedAt: noon}, id), map[solver.Board]bool{}
		for _, idea := range newIdeas[id] {
			if !slices.ContainsFunc(start.Review().Stops, func(s solver.Stop) bool { return s.Kind == idea }) {
				t.Errorf("the solution of lesson %d does not use its own idea: %+v", id, start.Review().Stops)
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
				if step.Hands == solver.Down && id != 5 {
					t.Errorf("lesson %d after %q: the hint counts the hands that point down", id, g.Log)
				}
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
	claim := func(kind solver.Kind, these, other string, presses int, keys ...solver.Move) solver.Step {
		return solver.Step{Kind: kind, Keys: solver.SetOf(keys...), Presses: presses, Clocks: clocks(these), Other: clocks(other)}
	}
	for id, claims := range map[int][]solver.Step{
		1:  {claim(solver.LastPress, "", "", 1, 1)},
		2:  {claim(solver.AtTwelve, "H", "", 0, 5, 7, 8, 9), claim(solver.OneClock, "G", "", 2, 4)},
		6:  {claim(solver.NeedsMore, "G", "H", 1, 4)},
		7:  {claim(solver.AtTwelve, "CG", "", 0, 2, 3, 4, 6, 7, 8)},
		9:  {claim(solver.OneClock, "C", "", 0, 2), claim(solver.OneClock, "D", "", 2, 4)},
		8:  {claim(solver.TwoClocks, "C", "I", 0, 3), claim(solver.TwoClocks, "D", "G", 2, 2)},
		10: {claim(solver.ThreeClocks, "AC", "B", 1, 4)},
	} {
		g := NewLesson(Origin{}, id)
		r := readerOf(g)
		for _, step := range claims {
			if !r.believes(step) {
				t.Errorf("lesson %d: %+v is false", id, step)
			}
			r.take(step)
		}
		if id == 10 && len(r.openKeys(func(m solver.Move) bool { return len((g.Keypad.Key(m) & clocks("HI")).String()) == 1 }).Keys()) != 1 {
			t.Error("lesson 10: H and I do not differ by one key")
		}
	}
	laps := NewLesson(Origin{}, LapsLesson)
	if r := readerOf(laps); r.hasNoLaps(clocks("E")) || !r.hasNoLaps(clocks("ABCDFGHI")) {
		t.Error("E is not the one clock that makes a lap")
	}
	for _, id := range Lessons()[:slices.Index(Lessons(), LapsLesson)] {
		if (solver.Keypad{}).Laps(NewLesson(Origin{}, id).Start) > 0 {
			t.Errorf("lesson %d has a lap before laps are taught", id)
		}
	}
}

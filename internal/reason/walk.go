package reason

import (
	"slices"

	"clocksbot/solver"
)

// A Stop is one step of a whole solution, with how things stand before it.
type Stop struct {
	Step
	Board   solver.Board
	Crossed KeySet
}

// Finishes reports whether the step shows that a key is not needed after it.
func (s Step) Finishes(key solver.Move) bool {
	return s.Keys.Has(key) && s.Kind != NeedsMore && s.Kind != LastPress
}

// Walk returns every step from a board to its solution. If doubted is not zero, the
// walk deals with that key as soon as one easy step can, even where it could do without.
func Walk(keypad solver.Keypad, b solver.Board, style Style, doubted solver.Move) (stops []Stop) {
	var crossed KeySet
	for keypad.Par(b) > 0 {
		step, found := Step{}, false
		if doubted != 0 && !crossed.Has(doubted) {
			step, found = against(keypad, b, crossed, doubted)
		}
		if !found {
			step = Next(keypad, b, crossed, style)[0]
		}
		stops = append(stops, Stop{step, b, crossed})
		b = keypad.Apply(b, slices.Repeat([]solver.Move{step.Key()}, step.Presses)...)
		if step.Finishes(step.Key()) {
			crossed |= step.Keys
		}
	}
	return stops
}

// against looks for a single step that proves a key is not needed.
func against(keypad solver.Keypad, b solver.Board, crossed KeySet, key solver.Move) (Step, bool) {
	if solution, _ := keypad.Solve(b); solution.Presses(key) > 0 {
		return Step{}, false
	}
	if link, found := keypad.Settle(b, key, 2, crossed.Keys()); found && !keypad.IsClassic() {
		return stepOf(link), true
	}
	for c := range solver.ClockCount {
		if keypad.Key(key).Turns(c) && b.Turns(c) == 0 && keypad.Laps(b) == 0 {
			return Step{Kind: AtTwelve, Keys: SetOf(key), Clocks: clockSet(c)}, true
		}
	}
	for _, part := range solver.Method(b) {
		// The method makes its presses as it goes, and a sum must be read from the board that is shown.
		if keypad.IsClassic() && keypad.Laps(b) > 0 && part.Move == key && part.Stage == solver.Edge && part.Board == b {
			return Step{Kind: EdgeSum, Keys: SetOf(key), Edge: part}, true
		}
	}
	return Step{}, false
}

package solver

import "slices"

// A Kind is the argument that a step makes.
type Kind uint8

// The kinds of argument. In each of them, keys that are crossed out do not count.
const (
	// OneClock says that the key is the only one that turns Clocks.
	OneClock Kind = iota
	// TwoClocks says that the same keys turn Clocks and Other, except for this key, which turns Clocks.
	TwoClocks
	// ThreeClocks says that the two Clocks together have the same keys as Other, except for this key.
	ThreeClocks
	// AtTwelve says that each of the keys would turn one of Clocks, which are at 12 and make no lap.
	AtTwelve
	// NeedsMore says that Clocks needs more turns than Other, and only this key turns it without Other.
	NeedsMore
	// EdgeSum is the formula for one of the classic keypad's edge keys.
	EdgeSum
	// NoEdges says, without the sums, that none of the classic keypad's edge keys is needed.
	NoEdges
	// LastPress says that the key turns exactly the clocks that are not at 12.
	LastPress
	// Searched has no argument: the solver found it.
	Searched
)

// A Step is one piece of reasoning, which a person can check against the board. It either crosses out keys or presses one.
type Step struct {
	Kind          Kind
	Keys          KeySet // only one, unless the step crosses them out
	Presses       int    // zero if the keys are not needed
	Clocks, Other Key
	Edge          MethodStep // for EdgeSum
}

// Key returns the step's first key.
func (s Step) Key() Move { return s.Keys.first() }

// Finishes reports whether the step shows that a key is not needed after it.
func (s Step) Finishes(key Move) bool {
	return s.Keys.Has(key) && s.Kind != NeedsMore && s.Kind != LastPress
}

// A Style chooses among the ways to reason, so that a lesson's hints keep to what it teaches.
type Style uint8

// The styles.
const (
	Easiest      Style = iota
	IgnoringLaps       // by eye, leaving out the clocks that make a lap
	ByFormula          // the classic keypad's method
	ByCorners          // that method, for somebody who has not learnt its sums
	ByOneClock         // clues of a single clock
)

// Hint returns the steps up to the next press, which is the last of them. It does not argue again
// for a key that is rightly crossed out. It returns nothing if the board is solved or has no solution.
// Of several shortest solutions, it follows the one that [Keypad.Solve] gives.
func (k Keypad) Hint(b Board, crossed KeySet, style Style) []Step {
	solution, _ := k.Solve(b)
	switch solution.length() {
	case 0:
		return nil
	case 1:
		return []Step{{Kind: LastPress, Keys: solution.keys(), Presses: 1}}
	}
	crossed &^= solution.keys()
	var byEye []Step
	if style == IgnoringLaps || k.lapsOf(b, solution) == 0 {
		byEye = k.byEye(b, solution, crossed)
	}
	if k.IsClassic() {
		switch {
		case style == ByCorners:
			return WithoutEdgeSums(byFormula(b, crossed))
		case style == ByFormula || byEye == nil:
			return byFormula(b, crossed)
		}
		return byEye
	}
	steps := k.byClues(solution, crossed, style)
	// A clue of three clocks is hard to check without the table, which twelve keys do not have.
	hard := k.Len() > int(LastMove) && slices.ContainsFunc(steps, func(s Step) bool { return s.Kind == ThreeClocks })
	if byEye != nil && (hard || steps[0].Kind == Searched) {
		return byEye
	}
	return steps
}

// Shortened keeps the arguments of the last few steps, and crosses out the keys of the others without one.
func Shortened(steps []Step, keep int) []Step {
	if len(steps) <= keep+1 {
		return steps
	}
	searched := Step{Kind: Searched}
	for _, step := range steps[:len(steps)-keep] {
		searched.Keys |= step.Keys
	}
	return append([]Step{searched}, steps[len(steps)-keep:]...)
}

// A Stop is one step of a whole solution, with how things stand before it.
type Stop struct {
	Step
	Board   Board
	Crossed KeySet
}

// Walk returns every step from a board to its solution. If doubted is not zero, the
// walk deals with that key as soon as one easy step can, even where it could do without.
func (k Keypad) Walk(b Board, style Style, doubted Move) (stops []Stop) {
	var crossed KeySet
	for k.Par(b) > 0 {
		step, found := k.against(b, crossed, doubted)
		if !found {
			step = k.Hint(b, crossed, style)[0]
		}
		stops = append(stops, Stop{step, b, crossed})
		b = k.Apply(b, slices.Repeat([]Move{step.Key()}, step.Presses)...)
		if step.Finishes(step.Key()) {
			crossed |= step.Keys
		}
	}
	return stops
}

// against looks for a single step that proves that a key, which is not yet crossed out, is not needed.
func (k Keypad) against(b Board, crossed KeySet, key Move) (Step, bool) {
	solution, _ := k.Solve(b)
	if key == 0 || crossed.Has(key) || solution.Presses(key) > 0 {
		return Step{}, false
	}
	if !k.IsClassic() {
		for _, c := range k.clues(2) {
			if c.settles(crossed) == SetOf(key) {
				return k.stepOf(c, key, solution), true
			}
		}
	}
	if k.lapsOf(b, solution) == 0 {
		clocks := k.Key(key) & b.atTwelve()
		return Step{Kind: AtTwelve, Keys: SetOf(key), Clocks: clocks & -clocks}, clocks != 0
	}
	for _, part := range Method(b) {
		// The method makes its presses as it goes, and a sum must be read from the board that is shown.
		if k.IsClassic() && part.Move == key && part.Stage == Edge && part.Board == b {
			return Step{Kind: EdgeSum, Keys: SetOf(key), Edge: part}, true
		}
	}
	return Step{}, false
}

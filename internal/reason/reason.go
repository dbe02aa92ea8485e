// Package reason chooses the easiest way for a person to work a board out, as steps that
// can be checked against the board. Hints show the next few steps, and Why? shows them all.
package reason

import (
	"math/bits"
	"slices"

	"clocksbot/solver"
)

// A Kind is the argument that a step makes.
type Kind uint8

// The kinds of argument. In each of them, keys that are crossed out do not count.
const (
	// OneClock says that the key is the only one that turns Clocks.
	OneClock Kind = iota
	// TwoClocks says that the same keys turn Clocks and Other, except for this key.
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

// A Step either crosses out keys or presses one.
type Step struct {
	Kind          Kind
	Keys          KeySet // only one, unless the step crosses them out
	Presses       int    // zero if the keys are not needed
	Clocks, Other solver.Key
	Edge          solver.Step // for EdgeSum
}

// Key returns the step's first key.
func (s Step) Key() solver.Move { return s.Keys.Keys()[0] }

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

// Next returns the steps up to the next press, which is the last of them. It does not argue again
// for a key that is rightly crossed out. It returns nothing if the board is solved or has no solution.
func Next(keypad solver.Keypad, b solver.Board, crossed KeySet, style Style) []Step {
	solution, _ := keypad.Solve(b)
	switch moves := solution.Moves(); len(moves) {
	case 0:
		return nil
	case 1:
		return []Step{{Kind: LastPress, Keys: SetOf(moves[0]), Presses: 1}}
	default:
		crossed &^= SetOf(moves...)
	}
	eye, seen := keypad.Simple(b)
	if style == IgnoringLaps {
		eye, seen = keypad.SimpleDespiteLaps(b)
	}
	if keypad.IsClassic() {
		switch {
		case style == ByCorners:
			return WithoutEdgeSums(byFormula(b, crossed))
		case style == ByFormula || !seen:
			return byFormula(b, crossed)
		}
		return byEye(eye, solution, crossed)
	}
	advice, proven := byClues(keypad, b, crossed, style)
	steps := stepsOf(advice, solution)
	// A clue of three clocks is hard to check without the table, which twelve keys do not have.
	hard := keypad.Len() > int(solver.LastMove) && slices.ContainsFunc(steps, func(s Step) bool { return s.Kind == ThreeClocks })
	if seen && (hard || !proven) {
		return byEye(eye, solution, crossed)
	}
	return steps
}

// byClues uses a clue of three clocks only where smaller ones fail. proven is false if even that is not enough.
func byClues(keypad solver.Keypad, b solver.Board, crossed KeySet, style Style) (advice solver.Advice, proven bool) {
	clocks := 2
	if style == ByOneClock {
		clocks = 1
	}
	for ; clocks <= 3 && !proven; clocks++ {
		advice, _ = keypad.HintWith(b, clocks, crossed.Keys())
		proven = len(advice.Chain) > 0 && len(advice.Trusted) == 0
	}
	return advice, proven
}

func stepsOf(advice solver.Advice, solution solver.Solution) (steps []Step) {
	if len(advice.Chain) == 0 {
		return []Step{{Kind: Searched, Keys: SetOf(advice.Move), Presses: solution.Presses(advice.Move)}}
	}
	if len(advice.Trusted) > 0 {
		steps = append(steps, Step{Kind: Searched, Keys: SetOf(advice.Trusted...)})
	}
	for _, link := range advice.Chain {
		steps = append(steps, stepOf(link))
	}
	return steps
}

func stepOf(link solver.Link) Step {
	kinds := [...]Kind{1: OneClock, 2: TwoClocks, 3: ThreeClocks}
	return Step{Kind: kinds[bits.OnesCount(uint(link.Add|link.Subtract))], Keys: SetOf(link.Move), Presses: link.Presses, Clocks: link.Add, Other: link.Subtract}
}

func byEye(r solver.Reason, solution solver.Solution, crossed KeySet) (steps []Step) {
	if out := SetOf(r.Out...) &^ crossed; out != 0 {
		steps = append(steps, Step{Kind: AtTwelve, Keys: out, Clocks: clockSet(r.AtTwelve...)})
	}
	if r.Compares {
		return append(steps, Step{Kind: NeedsMore, Keys: SetOf(r.Move), Presses: 1, Clocks: clockSet(r.Clock), Other: clockSet(r.Other)})
	}
	return append(steps, Step{Kind: OneClock, Keys: SetOf(r.Move), Presses: solution.Presses(r.Move), Clocks: clockSet(r.Clock)})
}

// byFormula counts the edge keys. Without those, each corner has one key, and then so has the centre.
func byFormula(b solver.Board, crossed KeySet) (steps []Step) {
	for _, part := range solver.Method(b) {
		step := Step{Kind: OneClock, Keys: SetOf(part.Move), Presses: part.Presses, Clocks: clockSet(part.Clock)}
		if part.Stage == solver.Edge {
			step.Kind, step.Clocks, step.Edge = EdgeSum, 0, part
		}
		switch {
		case part.Presses > 0 && part.Stage == solver.Edge:
			return []Step{step}
		case part.Presses > 0 && part.Stage == solver.Corner: // It does not depend on the other corners.
			return append(slices.DeleteFunc(steps, func(s Step) bool { return s.Kind != EdgeSum }), step)
		case part.Presses > 0:
			return append(steps, step)
		case !crossed.Has(part.Move):
			steps = append(steps, step)
		}
	}
	return nil
}

// WithoutEdgeSums puts one short step in place of the sums that show that edge keys are not needed.
func WithoutEdgeSums(steps []Step) []Step {
	short := Step{Kind: NoEdges}
	for len(steps) > 0 && steps[0].Kind == EdgeSum && steps[0].Presses == 0 {
		short.Keys, steps = short.Keys|steps[0].Keys, steps[1:]
	}
	if short.Keys == 0 {
		return steps
	}
	return append([]Step{short}, steps...)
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

func clockSet(clocks ...solver.Clock) (set solver.Key) {
	for _, c := range clocks {
		set |= 1 << c
	}
	return set
}

package solver

import "slices"

// A Stage is one of the three parts of the method.
type Stage uint8

// The stages, in the order that the method takes them.
const (
	// Edge moves (2, 4, 6, 8) are counted from a sum of clocks.
	Edge Stage = iota
	// Corner moves (1, 3, 7, 9) are pressed until their own corner shows 12.
	Corner
	// Centre, move 5, is pressed until the board is solved.
	Centre
)

// A MethodStep is what the method decides about one move, with the facts behind it.
type MethodStep struct {
	Move    Move
	Stage   Stage
	Presses int   // 0 to 3
	Board   Board // the board once the earlier steps are made

	// For an edge, Sum is the turns of the six Near clocks plus twice the turns
	// of the two Far corners, and Presses is its remainder by 4.
	Near [6]Clock
	Far  [2]Clock
	Sum  int

	// For a corner or the centre, Presses brings Clock to 12.
	Clock Clock
}

var methodPlan = [9]MethodStep{
	{Move: 2, Stage: Edge, Near: [6]Clock{0, 1, 2, 3, 4, 5}, Far: [2]Clock{6, 8}},
	{Move: 4, Stage: Edge, Near: [6]Clock{0, 1, 3, 4, 6, 7}, Far: [2]Clock{2, 8}},
	{Move: 6, Stage: Edge, Near: [6]Clock{1, 2, 4, 5, 7, 8}, Far: [2]Clock{0, 6}},
	{Move: 8, Stage: Edge, Near: [6]Clock{3, 4, 5, 6, 7, 8}, Far: [2]Clock{0, 2}},
	{Move: 1, Stage: Corner, Clock: 0},
	{Move: 3, Stage: Corner, Clock: 2},
	{Move: 7, Stage: Corner, Clock: 6},
	{Move: 9, Stage: Corner, Clock: 8},
	{Move: 5, Stage: Centre, Clock: 4},
}

// Method solves b as a person can in their head: edges, corners, then the
// centre. It returns one step for each move, needed or not.
func Method(b Board) [9]MethodStep {
	steps := methodPlan
	for i := range steps {
		step := &steps[i]
		step.Board = b
		if step.Stage == Edge {
			for _, c := range step.Near {
				step.Sum += b.Turns(c)
			}
			for _, c := range step.Far {
				step.Sum += 2 * b.Turns(c)
			}
			step.Presses = step.Sum % 4
		} else {
			step.Presses = (4 - b.Turns(step.Clock)) % 4
		}
		for range step.Presses {
			b = b.Apply(step.Move)
		}
	}
	return steps
}

// byFormula counts the edge keys. Without those, each corner has one key, and then so has the centre.
func byFormula(b Board, crossed KeySet) (steps []Step) {
	for _, part := range Method(b) {
		step := Step{Kind: OneClock, Keys: SetOf(part.Move), Presses: part.Presses, Clocks: 1 << part.Clock}
		if part.Stage == Edge {
			step.Kind, step.Clocks, step.Edge = EdgeSum, 0, part
		}
		switch {
		case part.Presses > 0 && part.Stage == Edge:
			return []Step{step}
		case part.Presses > 0 && part.Stage == Corner: // It does not depend on the other corners.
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

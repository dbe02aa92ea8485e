package solver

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

// A Step is what the method decides about one move, with the facts behind it.
type Step struct {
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

var methodPlan = [9]Step{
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
func Method(b Board) [9]Step {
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

// Hint returns the first step of the method that needs a press, so its facts
// can be read off b itself. It reports false for a solved board.
func Hint(b Board) (Step, bool) {
	for _, step := range Method(b) {
		if step.Presses > 0 {
			return step, true
		}
	}
	return Step{}, false
}

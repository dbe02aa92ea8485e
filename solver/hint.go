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
	// EdgeCount counts the Hands in the two rows or columns nearest to one of the [EdgeKeys]. They are Clocks. The key is pressed if the count is odd.
	EdgeCount
	// Corner says that the corner in Clocks is one of the Hands, and that the counts of the two edge keys which turn it are even.
	Corner
	// Centre says that the Hands are Clocks, which are exactly the clocks of key 5.
	Centre
	// LastPress says that the key turns exactly the clocks that are not at 12.
	LastPress
	// Searched has no argument: the solver found it.
	Searched
	// Chosen has no argument either: it holds for the solution that is being followed, and another is as short.
	Chosen
)

// A Step is one piece of reasoning, which a person can check against the board. It either crosses out keys or presses one.
type Step struct {
	Kind          Kind
	Keys          KeySet // only one, unless the step crosses them out
	Presses       int    // zero if the keys are not needed, or if a count is even
	Clocks, Other Key
	Hands         Direction // for EdgeCount, Corner and Centre
}

// Key returns the step's first key.
func (s Step) Key() Move { return s.Keys.first() }

// Finishes reports whether the step shows that a key is not needed after it.
func (s Step) Finishes(key Move) bool {
	switch s.Kind {
	case NeedsMore, LastPress:
		return false
	case EdgeCount, Corner, Centre:
		return s.Keys.Has(key) && s.Hands == Down
	}
	return s.Keys.Has(key)
}

// after returns the board once the step's presses are made.
func (k Keypad) after(b Board, s Step) Board {
	for range s.Presses {
		b = k.Apply(b, s.Key())
	}
	return b
}

// A Style chooses among the ways to reason, so that a lesson's hints keep to what it teaches.
type Style uint8

// The styles.
const (
	Easiest      Style = iota
	IgnoringLaps       // by eye, leaving out the clocks that make a lap
	ByCounting         // the method of [Counting], even where there is an easier way
	ByOneClock         // clues of a single clock
)

// Hint returns the steps up to the next press, which is the last of them. It does not argue again
// for a key that is rightly crossed out. It returns nothing if the board is solved or has no solution.
// Of several shortest solutions, it follows the one that [Keypad.Solve] gives.
func (k Keypad) Hint(b Board, crossed KeySet, style Style) []Step {
	solution, _ := k.Solve(b)
	steps := k.reason(b, solution, crossed, style)
	if len(steps) > 0 {
		steps[0] = k.admittingChoice(b, solution, steps[0])
	}
	return steps
}

// admittingChoice turns a step into a [Chosen] one if it does not hold for every shortest solution.
// Only the first step of a hint can be such a step, because the others follow from it.
func (k Keypad) admittingChoice(b Board, solution Solution, s Step) Step {
	if s.Kind != Searched && s.Kind != AtTwelve {
		return s
	}
	if others := k.pressedMoreElsewhere(b, solution); others&s.Keys != 0 || others != 0 && s.Presses > 0 {
		return Step{Kind: Chosen, Keys: s.Keys, Presses: s.Presses}
	}
	return s
}

// reason returns the steps up to the next press of a shortest solution.
func (k Keypad) reason(b Board, solution Solution, crossed KeySet, style Style) []Step {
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
		if style == ByCounting || byEye == nil {
			return byCounting(b)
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
	if steps[0].Kind == Chosen {
		searched.Kind = Chosen
	}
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

// Walk returns every step of one of a board's shortest solutions. If doubted is not zero, the
// walk deals with that key as soon as one easy step can, even where it could do without.
func (k Keypad) Walk(b Board, solution Solution, style Style, doubted Move) (stops []Stop) {
	var crossed KeySet
	for solution != 0 {
		step, found := k.against(b, solution, crossed, doubted)
		if !found {
			step = k.reason(b, solution, crossed, style)[0]
		}
		step = k.admittingChoice(b, solution, step)
		stops = append(stops, Stop{step, b, crossed})
		b = k.after(b, step)
		solution -= pressing(step.Key(), step.Presses)
		if step.Finishes(step.Key()) {
			crossed |= step.Keys
		}
	}
	return stops
}

// against looks for a single step that proves that a key, which is not yet crossed out, is not needed.
func (k Keypad) against(b Board, solution Solution, crossed KeySet, key Move) (Step, bool) {
	if key == 0 || crossed.Has(key) || solution.Presses(key) > 0 {
		return Step{}, false
	}
	if !k.IsClassic() {
		for _, c := range k.CluesOf(2) {
			if c.settles(crossed) == SetOf(key) {
				return k.stepOf(c, key, solution), true
			}
		}
	}
	if k.lapsOf(b, solution) == 0 {
		clocks := k.Key(key) & b.atTwelve()
		return Step{Kind: AtTwelve, Keys: SetOf(key), Clocks: clocks & -clocks}, clocks != 0
	}
	return Step{}, false
}

package game

import (
	"slices"

	"clocksbot/solver"
)

// A Query is a board that somebody has typed, with what they asked about it.
// It is never stored, because the buttons of its answer carry all of it.
type Query struct {
	Deal
	Notation solver.Notation
	Wants    Wants
	Attempt  Attempt // of a check
}

// Wants says what a query asks for. The zero value is the solution alone. The values are in buttons' ids.
type Wants uint8

// Steps and reasons come with the solution. A hint or a check comes in its place.
const (
	WantsSteps Wants = 1 << iota
	WantsReasons
	WantsHint
	WantsCheck
)

// Has reports whether the query asks for this.
func (w Wants) Has(wanted Wants) bool { return w&wanted != 0 }

// ShownMoves is how many moves a check repeats, which is more than any shortest solution has.
const ShownMoves = 40

// An Attempt is all that a check needs to know of a list of moves, however long that is.
type Attempt struct {
	First     Log // up to ShownMoves presses
	Count     int
	End       solver.Board
	Ascending bool
}

// Attempt makes the moves on the deal.
func (d Deal) Attempt(moves []solver.Move) Attempt {
	a := Attempt{Count: len(moves), End: d.Keypad.Apply(d.Board, moves...), Ascending: slices.IsSorted(moves)}
	for _, move := range moves[:min(len(moves), ShownMoves)] {
		a.First += Log(Press(move))
	}
	return a
}

// A Method is a way to work a board out. The values are in buttons' ids.
type Method uint8

// Only the first of these suits every keypad.
const (
	ByEasiestSteps Method = iota
	ByCounting
	ByCases
	ByEquations
	MethodCount
)

package solver

import (
	"errors"
	"slices"
)

// ErrEmptyClass means that no board is left to deal.
var ErrEmptyClass = errors.New("no board has that par and that many laps")

// A Class is the set of boards whose par and laps lie in these inclusive ranges.
type Class struct {
	MinPar, MaxPar   int
	MinLaps, MaxLaps int
}

// Boards returns the boards of the class on the classic keypad, in ascending order.
func (c Class) Boards() []Board {
	var boards []Board
	for b := range Board(BoardCount) {
		if (Keypad{}).fits(c, b, Solve(b)) {
			boards = append(boards, b)
		}
	}
	return boards
}

// Deal picks one of those boards uniformly, but none of except. intN must
// return a random number in [0, n), as math/rand/v2's IntN does.
func (c Class) Deal(intN func(n int) int, except ...Board) (Board, error) {
	excluded := func(b Board) bool { return slices.Contains(except, b) }

	// Guessing finds a board of any but a tiny class far sooner than listing it.
	const guesses = 1 << 14
	for range guesses {
		if b := Board(intN(BoardCount)); (Keypad{}).fits(c, b, Solve(b)) && !excluded(b) {
			return b, nil
		}
	}
	boards := slices.DeleteFunc(c.Boards(), excluded)
	if len(boards) == 0 {
		return Solved, ErrEmptyClass
	}
	return boards[intN(len(boards))], nil
}

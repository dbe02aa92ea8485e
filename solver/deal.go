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

// Contains reports whether b is in the class.
func (c Class) Contains(b Board) bool {
	if par := b.Par(); par < c.MinPar || par > c.MaxPar {
		return false
	}
	laps := b.Laps()
	return c.MinLaps <= laps && laps <= c.MaxLaps
}

// Boards returns the boards of the class in ascending order.
func (c Class) Boards() []Board {
	var boards []Board
	for b := range Board(BoardCount) {
		if c.Contains(b) {
			boards = append(boards, b)
		}
	}
	return boards
}

// Deal picks a board of the class uniformly, but none of except. intN must
// return a random number in [0, n), as math/rand/v2's IntN does.
func (c Class) Deal(intN func(n int) int, except ...Board) (Board, error) {
	excluded := func(b Board) bool { return slices.Contains(except, b) }

	// Guessing finds a board of any but a tiny class far sooner than listing it.
	const guesses = 1 << 14
	for range guesses {
		if b := Board(intN(BoardCount)); c.Contains(b) && !excluded(b) {
			return b, nil
		}
	}
	boards := slices.DeleteFunc(c.Boards(), excluded)
	if len(boards) == 0 {
		return Solved, ErrEmptyClass
	}
	return boards[intN(len(boards))], nil
}

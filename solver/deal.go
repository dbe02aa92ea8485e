package solver

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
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

// Deal picks a board whose par and laps on this keypad are in the class, but none
// of except. It is quick even for a tiny class, but unlike [Class.Deal] it is not
// uniform: it favours solutions that use many different keys. intN must return a
// random number in [0, n). It fails with [ErrEmptyClass].
func (k Keypad) Deal(class Class, intN func(n int) int, except ...Board) (Board, error) {
	const guesses = 1 << 10
	for range guesses {
		if b, fits := k.guess(class, intN); fits && !slices.Contains(except, b) {
			return b, nil
		}
	}
	var boards []Board
	for _, found := range search(k.keys(), class.MaxPar) {
		if b := negate(found.effect); k.fits(class, b, found.presses) && !slices.Contains(except, b) {
			boards = append(boards, b)
		}
	}
	if len(boards) == 0 {
		return Solved, ErrEmptyClass
	}
	return boards[intN(len(boards))], nil
}

// guess makes a board by undoing random presses from the solved one, and reports whether it is in the
// class. The Wild daily depends on exactly how it uses the random numbers.
func (k Keypad) guess(class Class, intN func(n int) int) (Board, bool) {
	least, most := max(class.MinPar, 0), min(class.MaxPar, 3*k.Len())
	if least > most {
		return Solved, false
	}
	var presses [MaxKeys]int
	var effect Board
	for left := least + intN(most-least+1); left > 0; {
		if i := intN(k.Len()); presses[i] < 3 {
			presses[i]++
			effect = k.Apply(effect, Move(i+1))
			left--
		}
	}
	b := negate(effect)
	solution, _ := k.Solve(b)
	return b, k.fits(class, b, solution)
}

// fits reports whether b, whose shortest solution is s, is in the class.
func (k Keypad) fits(class Class, b Board, s Solution) bool {
	if par := s.length(); par < class.MinPar || par > class.MaxPar {
		return false
	}
	laps := k.lapsOf(b, s)
	return class.MinLaps <= laps && laps <= class.MaxLaps
}

// A Recipe describes a puzzle with a keypad of its own.
type Recipe struct {
	// Class bounds the board's par and laps on that keypad.
	Class
	// Clues is the grade of nine of the keys, 2 or 3, as [Keypad.Clues] gives it. 0 takes either.
	Clues int
	// Spares is the number of keys beside those nine, at most 3. With any, the
	// board's par is lower than it would be on the nine alone.
	Spares int
}

var shapes = Shapes()

// Deal makes a keypad of different [Shapes] and a board for it. Nine of the keys
// solve every board in one way, which a chain of clues finds. Laid out three to a
// row, each key is as near as may be to the clocks that it turns, the spares among them.
//
// intN must return a random number in [0, n). The same numbers give the same puzzle on
// every platform and in every release, since daily puzzles are dealt this way.
// Deal panics on a recipe that next to no keypad fits, such as par 10 without laps.
func (r Recipe) Deal(intN func(n int) int) (Keypad, Board) {
	const keypads, boardsEach = 1 << 18, 64
	keys := make([]Key, 0, MaxKeys)
	for range keypads {
		keys = keys[:0]
		for c := range ClockCount {
			keys = appendShape(keys, 1<<c, intN)
		}
		if clues := newKeypad(keys).Clues(); clues == 0 || clues != cmp.Or(r.Clues, clues) {
			continue
		}
		nine := newKeypad(arrange(keys))
		for range r.Spares {
			keys = appendShape(keys, allClocks, intN)
		}
		k := newKeypad(slices.Concat(nine.keys(), keys[ClockCount:]))
		for range boardsEach {
			if b, fits := k.guess(r.Class, intN); fits && (r.Spares == 0 || k.Par(b) < nine.Par(b)) {
				return newKeypad(arrange(keys)), b
			}
		}
	}
	panic(fmt.Sprintf("solver: no keypad fits the recipe %+v", r))
}

// appendShape adds a shape that is not among keys, and turns one of the clocks.
func appendShape(keys []Key, clocks Key, intN func(n int) int) []Key {
	for {
		if shape := shapes[intN(len(shapes))]; shape&clocks != 0 && !slices.Contains(keys, shape) {
			return append(keys, shape)
		}
	}
}

// A point is a place on the board, in twelfths of the way from one clock to the next.
type point struct{ x, y int }

// centre is exact for keys of up to four clocks.
func (k Key) centre() (p point) {
	for c := range ClockCount {
		if k.Turns(c) {
			p.x, p.y = p.x+12*int(c%3), p.y+12*int(c/3)
		}
	}
	return point{p.x / k.size(), p.y / k.size()}
}

// arrange orders keys for the least sum of squared distances between each key's
// centre and its place, when their three or four rows are stretched over the board.
func arrange(keys []Key) []Key {
	var distance [MaxKeys][MaxKeys]int
	rowHeight := 24 / ((len(keys)+2)/3 - 1)
	for i, key := range keys {
		from := key.centre()
		for place := range distance[i] {
			dx, dy := from.x-12*(place%3), from.y-rowHeight*(place/3)
			distance[i][place] = dx*dx + dy*dy
		}
	}
	// For each set of keys, the best way to fill the first places with them.
	best := make([]struct{ sum, last int }, 1<<len(keys))
	for set := uint(1); set < uint(len(best)); set++ {
		place := bits.OnesCount(set) - 1
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(rest)
			if sum := best[set&^(1<<i)].sum + distance[i][place]; rest == set || sum < best[set].sum {
				best[set].sum, best[set].last = sum, i
			}
		}
	}
	arranged := make([]Key, len(keys))
	for set := uint(len(best) - 1); set != 0; set &^= 1 << best[set].last {
		arranged[bits.OnesCount(set)-1] = keys[best[set].last]
	}
	return arranged
}

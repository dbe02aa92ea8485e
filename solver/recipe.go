package solver

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

// A Recipe describes a puzzle with a keypad of its own.
type Recipe struct {
	// Class bounds the board's par and laps on that keypad.
	Class
	// Clues is the grade of the first nine keys, 2 or 3, as [Keypad.Clues] gives it. 0 takes either.
	Clues int
	// Spares is the number of keys after those nine, at most 3. With any, the
	// board's par is lower than it would be on the nine alone.
	Spares int
}

var shapes = Shapes()

// Deal makes a keypad of different [Shapes] and a board for it. The first nine keys
// solve every board in one way, which a chain of clues finds. Laid out three to a
// row, each is as near as may be to the clocks that it turns, and the spares make a fourth row.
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
		if clues := grade(keys); clues == 0 || clues != cmp.Or(r.Clues, clues) {
			continue
		}
		nine := newKeypad(arrange(keys))
		for range r.Spares {
			keys = appendShape(keys, 1<<ClockCount-1, intN)
		}
		spares := keys[ClockCount:]
		slices.SortFunc(spares, func(a, b Key) int { return cmp.Or(a.centre().x-b.centre().x, int(a)-int(b)) })
		k := newKeypad(slices.Concat(nine.keys(), spares))
		for range boardsEach {
			if b, fits := k.guess(r.Class, intN); fits && (r.Spares == 0 || k.Par(b) < nine.Par(b)) {
				return k, b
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

// arrange orders nine keys for the least sum of squared distances between each
// key's centre and the clock in whose place it stands.
func arrange(keys []Key) []Key {
	var distance [ClockCount][ClockCount]int
	for i, key := range keys {
		from := key.centre()
		for place := range distance[i] {
			dx, dy := from.x-12*(place%3), from.y-12*(place/3)
			distance[i][place] = dx*dx + dy*dy
		}
	}
	// For each set of keys, the best way to fill the first places with them.
	var best [1 << ClockCount]struct{ sum, last int }
	for set := uint(1); set < uint(len(best)); set++ {
		place := bits.OnesCount(set) - 1
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(rest)
			if sum := best[set&^(1<<i)].sum + distance[i][place]; rest == set || sum < best[set].sum {
				best[set].sum, best[set].last = sum, i
			}
		}
	}
	arranged := make([]Key, ClockCount)
	for set := uint(len(best) - 1); set != 0; set &^= 1 << best[set].last {
		arranged[bits.OnesCount(set)-1] = keys[best[set].last]
	}
	return arranged
}

package solver

import (
	"slices"
	"strings"
	"sync"
)

// MaxKeys is the most keys that a [Keypad] has.
const MaxKeys = 12

// A Keypad is a list of different keys, numbered from 1. The zero value is the
// classic keypad. A Keypad never changes, and is safe for concurrent use.
//
// Making one costs almost nothing. The first solve prepares it, and its copies
// share that work. So compare keypads by [Keypad.String], not with ==.
type Keypad struct {
	custom *keypad
}

type keypad struct {
	keys []Key

	prepare sync.Once
	system  *system
}

var classicKeys = func() (keys []Key) {
	for letters := range strings.FieldsSeq("ABDE ABC BCEF ADG BDEFH CFI DEGH GHI EFHI") {
		key, _ := parseKey(letters)
		keys = append(keys, key)
	}
	return keys
}()

// newKeypad keeps keys, which must not change afterwards.
func newKeypad(keys []Key) Keypad {
	if slices.Equal(keys, classicKeys) {
		return Keypad{}
	}
	return Keypad{&keypad{keys: keys}}
}

func (k Keypad) keys() []Key {
	if k.IsClassic() {
		return classicKeys
	}
	return k.custom.keys
}

// IsClassic reports whether these are the nine moves of 1994, in their order.
func (k Keypad) IsClassic() bool { return k.custom == nil }

// Len returns the number of keys, from 1 to [MaxKeys].
func (k Keypad) Len() int { return len(k.keys()) }

// Key returns the clocks that m turns. It panics on a move that the keypad lacks.
func (k Keypad) Key(m Move) Key { return k.keys()[m-1] }

// turning returns the keys that turn any of the clocks.
func (k Keypad) turning(clocks Key) (keys KeySet) {
	for i, key := range k.keys() {
		if key&clocks != 0 {
			keys |= SetOf(Move(i + 1))
		}
	}
	return keys
}

// String lists the keys as "ADGH BDEF BCDE". [ParseKeypad] reads that back, so it is safe to store.
func (k Keypad) String() string {
	groups := make([]string, k.Len())
	for i, key := range k.keys() {
		groups[i] = key.String()
	}
	return strings.Join(groups, " ")
}

// Apply returns the board after the moves. It panics on a move that the keypad lacks.
func (k Keypad) Apply(b Board, moves ...Move) Board {
	for _, m := range moves {
		b = add(b, k.Key(m).effect())
	}
	return b
}

// Solve returns a shortest solution of b: of several, the one whose moves come
// first in ascending order. It reports false if there is none.
func (k Keypad) Solve(b Board) (Solution, bool) {
	if k.IsClassic() {
		return Solve(b), true
	}
	k.custom.prepare.Do(func() { k.custom.system = newSystem(k.custom.keys) })
	return k.custom.system.solve(b % BoardCount)
}

// Par returns the length of a shortest solution of b, or -1 if there is none.
func (k Keypad) Par(b Board) int {
	solution, solvable := k.Solve(b)
	if !solvable {
		return -1
	}
	return solution.length()
}

// Laps returns the number of full circles that clocks turn during the solution that [Keypad.Solve]
// gives, or 0 if there is none. A board without laps can be reasoned out by eye.
func (k Keypad) Laps(b Board) int {
	solution, solvable := k.Solve(b)
	if !solvable {
		return 0
	}
	return k.lapsOf(b, solution)
}

// lapsOf counts the quarter turns that s makes beyond those that b needs.
func (k Keypad) lapsOf(b Board, s Solution) int {
	quarters := -Solution(negate(b % BoardCount)).length()
	for i, key := range k.keys() {
		quarters += key.size() * s.Presses(Move(i+1))
	}
	return quarters / 4
}

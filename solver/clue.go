package solver

import (
	"math/bits"
	"slices"
)

// A moveSet has one bit for each key of a keypad, with move 1 in the lowest.
type moveSet uint16

func (s moveSet) size() int   { return bits.OnesCount16(uint16(s)) }
func (s moveSet) first() Move { return Move(bits.TrailingZeros16(uint16(s)) + 1) }

func setOf(moves []Move) (set moveSet) {
	for _, m := range moves {
		set |= 1 << (m - 1)
	}
	return set
}

// A clue is the turns of the clocks in add less those in subtract, modulo 4.
type clue struct {
	add, subtract Key
	changedBy     moveSet
	byOne         moveSet // the keys that raise or lower it by one, and not by two
}

func (c clue) size() int { return (c.add | c.subtract).size() }

// settles returns the key whose count the clue decides, given that the keys in
// settled are already decided. It returns zero if there is none.
func (c clue) settles(settled moveSet) moveSet {
	if open := c.changedBy &^ settled; open&(open-1) == 0 {
		return open & c.byOne
	}
	return 0
}

// The clues of one or two clocks come first among all of them.
const (
	smallClues = 9 + 36
	allClues   = smallClues + 36*7
)

// cluesOf lists every clue, smallest first. It lists A minus B, but not B minus A.
func cluesOf(keys []Key) (clues [allClues]clue) {
	var turnedBy [ClockCount]moveSet
	for i, key := range keys {
		for c := range ClockCount {
			turnedBy[c] |= moveSet(key>>c&1) << i
		}
	}
	pair, triple := int(ClockCount), smallClues
	for a, byA := range turnedBy {
		clues[a] = clue{1 << a, 0, byA, byA}
		for b := a + 1; b < len(turnedBy); b++ {
			byB := turnedBy[b]
			clues[pair] = clue{1 << a, 1 << b, byA ^ byB, byA ^ byB}
			pair++
			for c, byC := range turnedBy {
				if c != a && c != b {
					odd := byA ^ byB ^ byC
					clues[triple] = clue{1<<a | 1<<b, 1 << c, odd | byA&byB, odd}
					triple++
				}
			}
		}
	}
	return clues
}

// cluesWithout lists the clues of at most so many clocks, as if the keypad lacked some keys.
func (k Keypad) cluesWithout(absent moveSet, clocks int) []clue {
	all := cluesOf(k.keys())
	clues := slices.DeleteFunc(all[:], func(c clue) bool { return c.size() > clocks })
	for i := range clues {
		clues[i].changedBy &^= absent
		clues[i].byOne &^= absent
	}
	return clues
}

// settleAll reports whether the clues settle all of so many keys. Settling a key
// never spoils a clue for another, so the order does not matter.
func settleAll(clues []clue, keys int) bool {
	for settled := moveSet(0); settled.size() < keys; {
		before := settled
		for _, c := range clues {
			settled |= c.settles(settled)
		}
		if settled == before {
			return false
		}
	}
	return true
}

// Clues grades the keypad: 2 if clues of one or two clocks settle it whole, 3 if
// that needs a clue of three, and 0 if no chain of clues does. See [Link].
func (k Keypad) Clues() int { return grade(k.keys()) }

func grade(keys []Key) int {
	switch clues := cluesOf(keys); {
	case settleAll(clues[:smallClues], len(keys)):
		return 2
	case settleAll(clues[:], len(keys)):
		return 3
	}
	return 0
}

package solver

import "math/bits"

// A Key is the set of clocks that one button turns, with A in the lowest bit.
type Key uint16

const allClocks Key = 1<<ClockCount - 1

// Turns reports whether the key turns c.
func (k Key) Turns(c Clock) bool { return k>>c&1 != 0 }

// String names the key's clocks, as "ABDE".
func (k Key) String() string {
	letters := make([]byte, 0, ClockCount)
	for c := range ClockCount {
		if k.Turns(c) {
			letters = append(letters, 'A'+byte(c))
		}
	}
	return string(letters)
}

// effect returns what one press adds to a board.
func (k Key) effect() (b Board) {
	for c := range ClockCount {
		b |= Board(k>>c&1) << (2 * c)
	}
	return b
}

func (k Key) size() int { return bits.OnesCount16(uint16(k)) }

// isJoined reports whether the key's clocks hang together edge to edge.
func (k Key) isJoined() bool {
	const notLeft, notRight = 0b110_110_110, 0b011_011_011
	reached := k & -k
	for range ClockCount {
		reached |= k & (reached<<3 | reached>>3 | reached<<1&notLeft | reached>>1&notRight)
	}
	return reached == k
}

// Shapes lists the 58 keys of three or four clocks that are joined edge to edge, in ascending order.
func Shapes() (shapes []Key) {
	for k := range Key(1 << ClockCount) {
		if size := k.size(); (size == 3 || size == 4) && k.isJoined() {
			shapes = append(shapes, k)
		}
	}
	return shapes
}

// A KeySet holds some of a keypad's keys.
type KeySet uint16

// SetOf returns the set of these keys.
func SetOf(keys ...Move) (set KeySet) {
	for _, key := range keys {
		set |= 1 << key
	}
	return set
}

// Has reports whether the key is in the set.
func (s KeySet) Has(key Move) bool { return s&SetOf(key) != 0 }

// Keys lists the set in ascending order.
func (s KeySet) Keys() (keys []Move) {
	for key := FirstMove; key <= MaxKeys; key++ {
		if s.Has(key) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s KeySet) size() int   { return bits.OnesCount16(uint16(s)) }
func (s KeySet) first() Move { return Move(bits.TrailingZeros16(uint16(s))) }

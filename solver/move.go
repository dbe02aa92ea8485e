package solver

import "strconv"

// A Move is one of the nine moves, numbered 1 to 9 as on a telephone keypad.
// On another [Keypad] it is the number of a key, which only [Keypad.Key] can look up.
type Move uint8

// FirstMove and LastMove bound the classic moves.
const (
	FirstMove Move = 1
	LastMove  Move = 9
)

// String returns the move's number.
func (m Move) String() string { return strconv.Itoa(int(m)) }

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

var moveLetters = [9]string{
	"ABDE", "ABC", "BCEF",
	"ADG", "BDEFH", "CFI",
	"DEGH", "GHI", "EFHI",
}

// moveEffects holds what each move adds to a board.
var moveEffects = func() (effects [9]Board) {
	for i, letters := range moveLetters {
		for _, letter := range letters {
			effects[i] |= 1 << (2 * (letter - 'A'))
		}
	}
	return effects
}()

// String returns the move's number.
func (m Move) String() string { return strconv.Itoa(int(m)) }

// Letters names the clocks that the move turns, as "ABDE".
func (m Move) Letters() string { return moveLetters[m-1] }

// Turns reports whether the move turns c.
func (m Move) Turns(c Clock) bool { return moveEffects[m-1].Turns(c) != 0 }

// key returns the clocks that the move turns.
func (m Move) key() (k Key) {
	for _, letter := range moveLetters[m-1] {
		k |= 1 << (letter - 'A')
	}
	return k
}

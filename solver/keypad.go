package solver

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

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

// SolveWith returns a shortest solution of b that has these presses. It passes over
// each press that no shortest solution has along with the earlier ones. The board must have a solution.
func (k Keypad) SolveWith(b Board, presses []Move) Solution {
	var made Solution
	for _, m := range presses {
		if next := k.Apply(b, m); k.Par(next) < k.Par(b) {
			b = next
			made += pressing(m, 1)
		}
	}
	rest, _ := k.Solve(b)
	return made + rest
}

// HasSeveral reports whether b has more than one shortest solution.
func (k Keypad) HasSeveral(b Board) bool {
	solution, solvable := k.Solve(b)
	return solvable && k.pressedMoreElsewhere(b, solution) != 0
}

// pressedMoreElsewhere returns the keys that some other shortest solution of b presses more often than this one does.
func (k Keypad) pressedMoreElsewhere(b Board, solution Solution) (keys KeySet) {
	for m := FirstMove; int(m) <= k.Len(); m++ {
		more := Step{Keys: SetOf(m), Presses: solution.Presses(m) + 1}
		if k.Par(k.after(b, more)) == solution.length()-more.Presses {
			keys |= more.Keys
		}
	}
	return keys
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

// ParseKeypad reads 1 to [MaxKeys] different groups of the letters A to I, such as
// "ADGH BDEF BCDE". It takes any case, order of letters, separator or full-width form.
// Keys may be numbered, as in "1 ABDE 2 ABC", and out of order if all of them are.
// A label may stand in front, as in "Keys: ADGH BDEF".
// The classic keys in their order give the zero Keypad. It fails with a *[KeypadError].
func ParseKeypad(text string) (Keypad, error) {
	keys := make([]Key, 0, MaxKeys)
	var numbers [MaxKeys + 1]string // what stands before each key, and after the last
	for _, word := range keypadWords(withoutLabel(normalize(text))) {
		if startsWithDigit(word) {
			if numbers[len(keys)] != "" {
				return Keypad{}, &KeypadError{NotAClock, numbers[len(keys)]}
			}
			numbers[len(keys)] = word
			continue
		}
		key, err := parseKey(word)
		switch {
		case err != nil:
			return Keypad{}, err
		case slices.Contains(keys, key):
			return Keypad{}, &KeypadError{RepeatedKey, word}
		case len(keys) == MaxKeys:
			return Keypad{}, &KeypadError{TooManyKeys, word}
		}
		keys = append(keys, key)
	}
	if stray := numbers[len(keys)]; stray != "" {
		return Keypad{}, &KeypadError{NotAClock, stray}
	}
	if len(keys) == 0 {
		return Keypad{}, &KeypadError{Cause: NoKeys}
	}
	return orderKeys(keys, numbers[:len(keys)])
}

// withoutLabel drops the one word before a colon, unless it could be a key or a key's number.
func withoutLabel(text string) string {
	label, rest, found := strings.Cut(text, ":")
	if words := keypadWords(label); found && len(words) == 1 && !startsWithDigit(words[0]) && strings.Trim(words[0], clockLetters) != "" {
		return rest
	}
	return text
}

const clockLetters = "ABCDEFGHIabcdefghi"

// keypadWords splits text into runs of digits and runs of letters.
func keypadWords(text string) (words []string) {
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		start := 0
		for i, r := range field {
			if isDigit(r) != startsWithDigit(field[start:]) {
				words, start = append(words, field[start:i]), i
			}
		}
		words = append(words, field[start:])
	}
	return words
}

func parseKey(group string) (Key, error) {
	var key Key
	for _, r := range group {
		at := strings.IndexRune(clockLetters, r)
		if at < 0 {
			return 0, &KeypadError{NotAClock, group}
		}
		key |= 1 << (at % int(ClockCount))
	}
	if key.size() < len(group) {
		return 0, &KeypadError{RepeatedClock, group}
	}
	return key, nil
}

// orderKeys puts each key where its number says. Unless all have one, none may move.
func orderKeys(keys []Key, numbers []string) (Keypad, error) {
	allNumbered := !slices.Contains(numbers, "")
	ordered := make([]Key, len(keys))
	for i, number := range numbers {
		place := i
		if number != "" {
			n, err := strconv.Atoi(number)
			if place = n - 1; err != nil || place < 0 || place >= len(keys) || ordered[place] != 0 || place != i && !allNumbered {
				return Keypad{}, &KeypadError{NotAClock, number}
			}
		}
		ordered[place] = keys[i]
	}
	return newKeypad(ordered), nil
}

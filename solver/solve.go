package solver

import (
	"math/bits"
	"slices"
)

// A Solution says how often each move is pressed, from 0 to 3 times. It has
// room for [MaxKeys] moves.
type Solution uint32

// Solve returns the shortest solution of b. It is one indexed read.
func Solve(b Board) Solution { return table[b%BoardCount] }

// Presses returns how often the solution uses m.
func (s Solution) Presses(m Move) int { return int(s >> (2 * (m - 1)) & 3) }

// pressing returns so many presses of one key.
func pressing(m Move, presses int) Solution { return Solution(presses) << (2 * (m - 1)) }

// length returns the number of presses in all.
func (s Solution) length() int {
	return bits.OnesCount32(uint32(s&lowBits)) + 2*bits.OnesCount32(uint32(s>>1&lowBits))
}

// Moves returns the presses in ascending order.
func (s Solution) Moves() []Move {
	moves := make([]Move, 0, s.length())
	for m := FirstMove; m <= MaxKeys; m++ {
		for range s.Presses(m) {
			moves = append(moves, m)
		}
	}
	return moves
}

// keys returns the keys that the solution presses.
func (s Solution) keys() KeySet { return SetOf(s.Moves()...) }

// Append appends the text of [Solution.String] to dst.
func (s Solution) Append(dst []byte) []byte {
	if s == 0 {
		return dst
	}
	for m := FirstMove; m <= LastMove; m++ {
		// Writing three presses and keeping some avoids a branch that cannot be predicted.
		digit, kept := '0'+byte(m), len(dst)+2*s.Presses(m)
		dst = append(dst, digit, ' ', digit, ' ', digit, ' ')[:kept]
	}
	for m := LastMove + 1; m <= MaxKeys && s>>(2*(m-1)) != 0; m++ {
		for range s.Presses(m) {
			dst = append(dst, '1', '0'+byte(m-10), ' ')
		}
	}
	return dst[:len(dst)-1]
}

// String returns the line that judges expect: ascending moves, single spaces.
// It is empty for a solved board.
func (s Solution) String() string { return string(s.Append(nil)) }

// table is written once, at start-up.
var table [BoardCount]Solution

func init() { fillTable(&table) }

// fillTable relies on solutions adding up as boards do: turning one clock a
// quarter further always adds the same presses. So nine solved boards give all
// the others with one addition each.
func fillTable(t *[BoardCount]Solution) {
	for c := range ClockCount {
		stride := 1 << (2 * c)
		var quarter Solution
		for _, stop := range Counting(Board(stride)) {
			quarter += pressing(stop.Key(), stop.Presses)
		}
		from, to := t[:3*stride], t[stride:4*stride]
		for i := range to {
			to[i] = add(from[i], quarter)
		}
	}
}

// maxKernel is the most solutions of one board that a solve compares. A keypad
// with more can solve at most 4¹² / 2048 = 8,192 boards, so it lists those instead.
const maxKernel = 1024

// A combination is some presses, and what they add to a board.
type combination struct {
	effect  Board
	presses Solution
}

func (a combination) plus(b combination) combination {
	return combination{add(a.effect, b.effect), add(a.presses, b.presses)}
}

// A system is a keypad's equations modulo 4, prepared for solving.
type system struct {
	// fixes[c][t] brings clock c from t turns to 12, and leaves earlier clocks
	// alone. It is empty where no presses do that.
	fixes [ClockCount][4]combination
	// kernel holds all presses that change nothing, unless listed is set.
	kernel []Solution
	listed map[Board]Solution
}

// singlePresses returns one press of each key.
func singlePresses(keys []Key) []combination {
	single := make([]combination, len(keys))
	for i, key := range keys {
		single[i] = combination{key.effect(), pressing(Move(i+1), 1)}
	}
	return single
}

func newSystem(keys []Key) *system {
	rows := singlePresses(keys)
	s := new(system)
	kernelSize := 1 << (2 * len(keys))
	for c := range ClockCount {
		kernelSize /= s.eliminate(c, rows)
	}
	if kernelSize <= maxKernel {
		s.kernel = span(rows, kernelSize)
		return s
	}
	found := search(keys, 3*len(keys))
	s.listed = make(map[Board]Solution, len(found))
	for _, f := range found {
		s.listed[negate(f.effect)] = f.presses
	}
	return s
}

// eliminate fills fixes[c], and changes rows so that they generate just those of
// their sums that leave c alone. It returns how many positions of c can be fixed.
func (s *system) eliminate(c Clock, rows []combination) (positions int) {
	positions = 4
	pivot := slices.IndexFunc(rows, func(r combination) bool { return r.effect.Turns(c)%2 == 1 })
	if pivot < 0 {
		positions = 2
		pivot = slices.IndexFunc(rows, func(r combination) bool { return r.effect.Turns(c) == 2 })
	}
	if pivot < 0 {
		return 1
	}
	var multiple combination
	for range positions - 1 {
		multiple = multiple.plus(rows[pivot])
		s.fixes[c][multiple.effect.needs(c)] = multiple
	}
	// Subtracting the pivot row from itself gives zero if the pivot is odd. If it is even,
	// twice the row remains, and may still turn later clocks.
	for i, row := range rows {
		rows[i] = row.plus(s.fixes[c][row.effect.Turns(c)])
	}
	return positions
}

// span lists every sum of the rows' presses, of which there are size.
func span(rows []combination, size int) []Solution {
	sums := make([]Solution, 1, size)
	for _, row := range rows {
		before := sums
		for multiple := row.presses; !slices.Contains(before, multiple); multiple = add(multiple, row.presses) {
			for _, sum := range before {
				sums = append(sums, add(sum, multiple))
			}
		}
	}
	return sums
}

func (s *system) solve(b Board) (Solution, bool) {
	if s.listed != nil {
		solution, solvable := s.listed[b]
		return solution, solvable
	}
	left := combination{effect: b}
	for c := range ClockCount {
		left = left.plus(s.fixes[c][left.effect.Turns(c)])
	}
	if left.effect != Solved {
		return 0, false
	}
	best, shortest := left.presses, left.presses.length()
	for _, idle := range s.kernel[1:] {
		other := add(left.presses, idle)
		if length := other.length(); length < shortest || length == shortest && other.precedes(best) {
			best, shortest = other, length
		}
	}
	return best, true
}

// precedes reports whether s comes before another solution of its length in ascending order.
func (s Solution) precedes(other Solution) bool {
	first := Move(bits.TrailingZeros32(uint32(s^other))/2 + 1)
	return s.Presses(first) > other.Presses(first)
}

// search lists every effect that at most maxPar presses have, breadth first.
// Trying the keys in order gives each the presses that [Keypad.Solve] promises.
func search(keys []Key, maxPar int) []combination {
	single := singlePresses(keys)
	seen := [BoardCount / 64]uint64{1}
	found := []combination{{}}
	for head := 0; head < len(found) && found[head].presses.length() < maxPar; head++ {
		from := found[head]
		// A shortest way to any effect is first found with its keys in ascending order, so earlier keys need not be tried again.
		last := max(bits.Len32(uint32(from.presses))-1, 0) / 2
		for _, press := range single[last:] {
			to := from.plus(press)
			if word, bit := to.effect/64, uint64(1)<<(to.effect%64); seen[word]&bit == 0 {
				seen[word] |= bit
				found = append(found, to)
			}
		}
	}
	return found
}

package solver

import "math/bits"

// A Solution says how often each move is pressed, from 0 to 3 times. It has
// room for [MaxKeys] moves.
type Solution uint32

// Solve returns the shortest solution of b. It is one indexed read.
func Solve(b Board) Solution { return table[b%BoardCount] }

// Presses returns how often the solution uses m.
func (s Solution) Presses(m Move) int { return int(s >> (2 * (m - 1)) & 3) }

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
		for _, step := range Method(Board(stride)) {
			quarter |= Solution(step.Presses) << (2 * (step.Move - 1))
		}
		from, to := t[:3*stride], t[stride:4*stride]
		for i := range to {
			to[i] = add(from[i], quarter)
		}
	}
}

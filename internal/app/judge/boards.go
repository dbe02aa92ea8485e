package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"clocksbot/solver"
)

// Input writes a board as judges give it: three rows of three numbers, in hours or else in turns.
func Input(b solver.Board, notation solver.Notation) string {
	var text []byte
	for c := range solver.ClockCount {
		value := b.Turns(c)
		if notation == solver.Hours {
			value = b.Hour(c)
		}
		text = fmt.Appendf(text, "%d%c", value, "  \n"[c%3])
	}
	return string(text)
}

// Boards returns so many different boards, always the same: the sample, the edge cases, and then random ones.
func Boards(count int) []solver.Board {
	boards := []solver.Board{solver.Sample, solver.Solved}
	hardest := solver.Solved
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		boards = append(boards, solver.Solved.Apply(m, m, m), solver.Solved.Apply(m)) // These boards need that move once, and three times.
		hardest = hardest.Apply(m)
	}
	boards = append(boards, hardest)
	for c := range solver.ClockCount {
		boards = append(boards, 1<<(2*c))
	}
	chosen := len(boards)
	for _, n := range rand.New(rand.NewPCG(1994, 0)).Perm(solver.BoardCount) {
		if b := solver.Board(n); len(boards) < count && !slices.Contains(boards[:chosen], b) {
			boards = append(boards, b)
		}
	}
	return boards[:min(count, len(boards))]
}

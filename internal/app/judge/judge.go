// Package judge tries a student's program on boards, as an online judge would, and says why it fails.
package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"clocksbot/solver"
)

// A Judge runs one program.
type Judge struct {
	Program  []string // with its arguments
	Notation solver.Notation
	Timeout  time.Duration // for each board
}

// A Failure is a board that the program did not answer rightly.
type Failure struct {
	Board          solver.Board
	Output, Errors string // as the program printed them
	Why            string
}

// Try returns the failure of lowest par, or nil. Once there is one, it skips the boards that are no
// easier. It fails if the program cannot be started, or ctx ends.
func (j Judge) Try(ctx context.Context, boards []solver.Board, progress func(done int)) (easiest *Failure, err error) {
	for i, b := range boards {
		if easiest == nil || b.Par() < easiest.Board.Par() {
			f, err := j.run(ctx, b)
			if err != nil {
				return nil, err
			}
			if f.Why != "" {
				easiest = &f
			}
		}
		progress(i + 1)
	}
	return easiest, nil
}

// verdict says what is wrong with an answer, or nothing. White space only separates.
func verdict(b solver.Board, output string) string {
	var moves []solver.Move
	for word := range strings.FieldsSeq(output) {
		if len(word) != 1 || word < "1" || word > "9" {
			return fmt.Sprintf("wrong: %.30q is not a move; print only the digits 1 to 9, with spaces between", word)
		}
		moves = append(moves, solver.Move(word[0]-'0'))
	}
	switch end := b.Apply(moves...); {
	case end != solver.Solved:
		return fmt.Sprintf("wrong: its moves leave the clocks at %v", end)
	case len(moves) > b.Par():
		return fmt.Sprintf("not shortest: it makes %d moves where %d will do", len(moves), b.Par())
	case !slices.IsSorted(moves):
		return "unordered: the moves are right, but judges want them in ascending order"
	}
	return ""
}

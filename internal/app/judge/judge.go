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

// A Report is what trying a program showed.
type Report struct {
	Failure *Failure // that of lowest par, or nil
	Advice  string   // on something that the failure does not show, or that other judges may mind
}

// Try skips, once there is a failure, the boards that are no easier. It fails if the
// program cannot be started, or ctx ends.
func (j Judge) Try(ctx context.Context, boards []solver.Board, progress func(done int)) (r Report, err error) {
	for i, b := range boards {
		if r.Failure == nil || b.Par() < r.Failure.Board.Par() {
			f, err := j.run(ctx, b)
			if err != nil {
				return Report{}, err
			}
			if f.Why != "" {
				r.Failure = &f
			}
			if b == solver.Sample {
				r.Advice = j.advise(ctx, f)
			}
		}
		progress(i + 1)
	}
	return r, nil
}

// advise looks at the run on the sample, which nearly every program was written to pass.
func (j Judge) advise(ctx context.Context, sample Failure) string {
	if sample.Why == "" {
		if strings.Contains(strings.TrimSpace(sample.Output), "\n") {
			return "its moves are on several lines, and most judges want them on one"
		}
		return ""
	}
	other := j
	if other.Notation = solver.Hours; j.Notation == solver.Hours {
		other.Notation = solver.Turns
	}
	if f, err := other.run(ctx, solver.Sample); err == nil && f.Why == "" {
		return fmt.Sprintf("it solves the sample in %[1]v, so put --notation %[1]v before the --", other.Notation)
	}
	if strings.TrimSpace(sample.Output) == "" {
		return "it printed nothing for the sample; if it uses clocks.in and clocks.out, see `bot help judge`"
	}
	return ""
}

// verdict says what is wrong with an answer, or nothing. White space only separates.
func (j Judge) verdict(b solver.Board, output string) string {
	var moves []solver.Move
	for word := range strings.FieldsSeq(output) {
		if len(word) != 1 || word < "1" || word > "9" {
			return fmt.Sprintf("wrong: %.30q is not a move; print only the digits 1 to 9, with spaces between", word)
		}
		moves = append(moves, solver.Move(word[0]-'0'))
	}
	switch end := b.Apply(moves...); {
	case end != solver.Solved && len(moves) == 0:
		return "wrong: it printed no moves"
	case end != solver.Solved:
		return "wrong: its moves leave the clocks at " + strings.ReplaceAll(strings.TrimSpace(Input(end, j.Notation)), "\n", " / ")
	case len(moves) > b.Par():
		return fmt.Sprintf("not shortest: it makes %d moves where %d will do", len(moves), b.Par())
	case !slices.IsSorted(moves):
		return "unordered: the moves are right, but judges want them in ascending order"
	}
	return ""
}

// Package judge tries a student's program on boards, as an online judge would, and says why it fails.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"clocksbot/solver"
)

const (
	maxTimeouts = 3               // After so many boards have run out of time, the rest are left untried.
	patience    = 5 * time.Second // The judge goes on this long after the first failure.
)

// Files names where a program reads its board and writes its answer. Each is a path inside
// the current folder, or empty for standard input or standard output.
type Files struct{ Input, Output string }

// A Judge runs one program.
type Judge struct {
	Program  []string // with its arguments
	Notation solver.Notation
	Files    Files
	Timeout  time.Duration // for each board

	oneLine bool // A trial sets it, to give the board as no online judge does.
}

// Try runs the program on the boards, of which the first is the sample. If the program fails, it
// looks for the cause. It returns an error if the program cannot be started, or if ctx ends.
func (j Judge) Try(ctx context.Context, boards []solver.Board, progress func(done int)) (Report, error) {
	root, err := os.MkdirTemp("", "bot-judge-")
	if err != nil {
		return Report{}, fmt.Errorf("make a folder for the program to run in: %w", err)
	}
	defer func() { _ = os.RemoveAll(root) }()
	folder, err := newWorkspace(root, j.Program)
	if err != nil {
		return Report{}, fmt.Errorf("copy the program's files to a temporary folder: %w", err)
	}
	report, err := j.tryBoards(ctx, folder, slices.Clone(boards), progress)
	if err != nil {
		return Report{}, err
	}
	report.notes, err = j.findCauses(ctx, folder, report)
	return report, err
}

func (j Judge) tryBoards(ctx context.Context, folder *workspace, boards []solver.Board, progress func(done int)) (Report, error) {
	report := Report{judge: j, total: len(boards)}
	var firstFailure time.Time
	for i := range boards {
		r, err := j.run(ctx, folder, boards[i])
		if err != nil {
			return Report{}, err
		}
		report.add(r)
		progress(i + 1)
		// A failure on the solved board does not start the countdown, because only a full run can show that no other board fails.
		if firstFailure.IsZero() && r.why != "" && r.board != solver.Solved {
			firstFailure = time.Now()
			slices.SortStableFunc(boards[i+1:], func(a, b solver.Board) int { return cmp.Compare(a.Par(), b.Par()) })
		}
		outOfPatience := !firstFailure.IsZero() && time.Since(firstFailure) >= patience
		if outOfPatience || report.timeouts == maxTimeouts || errors.Is(r.excess, errFull) {
			break
		}
	}
	return report, nil
}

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

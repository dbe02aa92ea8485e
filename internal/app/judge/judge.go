// Package judge tries a student's program on boards, as an online judge would, and says why it fails.
package judge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"clocksbot/solver"
)

// maxTimeouts is how many boards may run out of time before the judge leaves the rest untried.
const maxTimeouts = 3

// A Judge runs one program.
type Judge struct {
	Program  []string // with its arguments
	Notation solver.Notation
	Files    Files
	Timeout  time.Duration // for each board
	Patience time.Duration // how long to go on after a failure

	layout layout // Only a trial changes it.
}

// Try runs the program on the boards, of which the first is the sample. If the program fails, it
// looks for the cause. It returns an error if the program cannot be started, or if ctx ends.
func (j Judge) Try(ctx context.Context, boards []solver.Board, progress func(done int)) (Report, error) {
	report, err := j.tryBoards(ctx, slices.Clone(boards), progress)
	if err != nil {
		return Report{}, err
	}
	report.notes, err = j.findCauses(ctx, report)
	return report, err
}

func (j Judge) tryBoards(ctx context.Context, boards []solver.Board, progress func(done int)) (Report, error) {
	var folder workspace
	if j.Files != (Files{}) || hasUsualFiles() {
		var err error
		if folder, err = newWorkspace(j.Program, j.Files); err != nil {
			return Report{}, err
		}
		defer folder.remove()
	}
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
		if report.timeouts == maxTimeouts || !firstFailure.IsZero() && time.Since(firstFailure) >= j.Patience {
			break
		}
	}
	return report, nil
}

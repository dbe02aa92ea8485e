package judge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"clocksbot/solver"
)

// maxTrialTimeouts keeps the trials short for a program that never ends.
const maxTrialTimeouts = 4

// A layout is a way to write a board that some programs expect, although no judge of this puzzle uses it.
type layout struct{ oneLine, countFirst bool }

func (l layout) write(b solver.Board, notation solver.Notation) string {
	text := Input(b, notation)
	if l.oneLine {
		text = strings.Join(strings.Fields(text), " ") + "\n"
	}
	if l.countFirst {
		text = "1\n" + text
	}
	return text
}

// trialBoards must both be answered rightly, so that a program which always prints the sample's answer cannot pass a trial.
var trialBoards = []solver.Board{solver.Sample, solver.Solved.Apply(2, 2, 2, 6, 6, 6, 7, 7, 7)}

// runTrials gives boards to the program in other ways, and returns advice on the first way that it understands.
func (j Judge) runTrials(ctx context.Context, timedOut bool) ([]string, error) {
	folder, err := newWorkspace(j.Program, j.Files)
	if err != nil {
		return nil, err
	}
	defer folder.remove()
	timeouts := 0
	for _, trial := range j.trials() {
		if timedOut {
			trial.Timeout = min(j.Timeout, usualLimit)
		}
		r, understood, err := trial.understands(ctx, folder)
		if err != nil {
			return nil, err
		}
		if understood {
			if !r.madeFile {
				trial.Files.Output = ""
			}
			return j.adviceFrom(trial), nil
		}
		if r.timedOut {
			timeouts++
		}
		if timeouts == maxTrialTimeouts {
			break
		}
	}
	return nil, nil
}

// trials lists the other ways to run the program. The likeliest come first, and a change is
// always tried alone before it is tried with another, so that no needless change is advised.
func (j Judge) trials() []Judge {
	other := solver.Hours
	if j.Notation == solver.Hours {
		other = solver.Turns
	}
	var trials []Judge
	add := func(notation solver.Notation, files Files, l layout) {
		if notation != j.Notation || files != j.Files || l != j.layout {
			trials = append(trials, Judge{Program: j.Program, Timeout: j.Timeout, Notation: notation, Files: files, layout: l})
		}
	}
	add(other, j.Files, layout{})
	otherFiles := slices.Concat(usualFiles, []Files{{Output: cmp.Or(j.Files.Output, usualFiles[0].Output)}, {}})
	otherFiles = slices.DeleteFunc(otherFiles, func(f Files) bool { return f == j.Files })
	add(j.Notation, otherFiles[0], layout{})
	add(other, otherFiles[0], layout{})
	for _, notation := range []solver.Notation{j.Notation, other} {
		for _, l := range []layout{{countFirst: true}, {oneLine: true}, {oneLine: true, countFirst: true}} {
			add(notation, j.Files, l)
		}
		for _, files := range otherFiles[1:] {
			add(notation, files, layout{})
		}
	}
	return trials
}

// understands reports whether the program finds the right moves, wherever it puts them. It also returns the last run.
func (j Judge) understands(ctx context.Context, folder workspace) (r result, understood bool, err error) {
	for _, b := range trialBoards {
		if r, err = j.run(ctx, folder, b); err != nil || !hasRightMoves(b, r.answer) && !hasRightMoves(b, r.screen) {
			return r, false, err
		}
	}
	return r, true, nil
}

// adviceFrom describes each way in which a successful trial differs from j.
func (j Judge) adviceFrom(trial Judge) []string {
	var notes []string
	if trial.Files != j.Files {
		notes = append(notes, trial.Files.advice())
	}
	if trial.Notation != j.Notation {
		notes = append(notes, fmt.Sprintf("It finds the right moves when the board is in %[1]v. Put --notation %[1]v before the --.", trial.Notation))
	}
	if trial.layout.countFirst {
		notes = append(notes, "It finds the right moves when a count of boards comes first. Judges give one board and no count.")
	}
	if trial.layout.oneLine {
		notes = append(notes, "It finds the right moves when the board is on one line. Judges give three lines, so read all three.")
	}
	return notes
}

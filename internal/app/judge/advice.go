package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clocksbot/solver"
)

const (
	maxTrialTimeouts = 5       // This keeps the trials short for a program that never ends.
	maxSearched      = 2 << 20 // This much of a program is searched for the names of files.
)

var (
	// These are the names that programs most often use. The first of each is USACO's.
	usualInputs  = []string{"clocks.in", "input.txt", "in.txt"}
	usualOutputs = []string{"clocks.out", "output.txt", "out.txt"}
	// fileName matches a name after a quote, a shell's redirection, or the byte that precedes a compiled string.
	fileName   = regexp.MustCompile(`["'<>\x00-\x1f] ?([\w./-]+\.(?i:in|inp|out|txt|dat|ans))\b`)
	trialBoard = solver.Solved.Apply(2, 2, 2, 6, 6, 6, 7, 7, 7)
)

// findCauses returns advice for the student. Each piece rests on something that the program was seen to do.
func (j Judge) findCauses(ctx context.Context, folder *workspace, r Report) ([]string, error) {
	var notes []string
	if r.first.why == "" && strings.Contains(strings.TrimSpace(r.first.answer), "\n") {
		notes = append(notes, "Its moves are on several lines, and most judges want them on one.")
	}
	switch f := r.failure; {
	case f == nil:
		return notes, nil
	case hasRightMoves(f.board, f.answer):
		return append(notes, faultsBesideTheMoves(*f)...), nil
	case j.Files.Output != "" && hasRightMoves(f.board, f.screen):
		return append(notes, fmt.Sprintf("It printed the right moves on the screen, but only what it writes to %s counts.", j.Files.Output)), nil
	case errors.Is(f.excess, errFlood), errors.Is(f.excess, errFull):
		return notes, nil
	case f.board == solver.Sample || !r.varied: // Any other program has understood its input.
		mentioned := j.mentionedFiles(f.stderr)
		if advice, err := j.runTrials(ctx, folder, mentioned, f.timedOut); len(advice) > 0 || err != nil {
			return advice, err
		}
		if len(mentioned) > 0 && f.answer == "" && !f.madeFile {
			notes = append(notes, fmt.Sprintf("It mentions %s. If it uses files, name them with --input and --output.", strings.Join(mentioned, " and ")))
		}
	}
	if folder.partial {
		notes = append(notes, "The folder was too large to copy whole. If the program missed a file, move them both to a smaller folder.")
	}
	if r.tried > 2 && !r.varied && strings.TrimSpace(r.first.answer) != "" {
		notes = append(notes, "It gave the same output for every board. Check that it reads the board and uses it.")
	}
	return notes, nil
}

// faultsBesideTheMoves explains why a run failed although its moves were right.
func faultsBesideTheMoves(r result) []string {
	var notes []string
	if slices.ContainsFunc(strings.Fields(r.answer), func(word string) bool { return len(word) > 1 }) {
		notes = append(notes, "Its moves are right, but they need spaces between them.")
	}
	if r.status > 0 {
		notes = append(notes, fmt.Sprintf("Its moves are right, but it exits with status %d. Judges count any status but 0 as a crash.", r.status))
	}
	return notes
}

// mentionedFiles returns the first few names of files that appear in the command, in its files or in an error.
func (j Judge) mentionedFiles(stderr string) []string {
	texts := append([]string{stderr}, j.Program...)
	for _, word := range j.Program {
		code, _ := readStart(word, maxSearched)
		class, _ := readStart(word+".class", maxSearched)
		exe, _ := readStart(word+".exe", maxSearched)
		texts = append(texts, code, class, exe)
	}
	var names []string
	for _, match := range fileName.FindAllStringSubmatch(strings.Join(texts, "\n"), -1) {
		name := filepath.Clean(match[1])
		if filepath.IsLocal(name) && !strings.HasPrefix(name, "System.") && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names[:min(len(names), 4)]
}

// runTrials gives boards to the program in other ways, and returns advice on the first way that it understands.
func (j Judge) runTrials(ctx context.Context, folder *workspace, mentioned []string, timedOut bool) ([]string, error) {
	timeouts := 0
	for _, trial := range j.trials(mentioned) {
		if timedOut {
			trial.Timeout = min(j.Timeout, usualLimit)
		}
		r, err := trial.run(ctx, folder, trialBoard)
		if err == nil && trial.findAnswer(folder, r) {
			// A second board shows that the answer was not left over, or always the same.
			r, err = trial.run(ctx, folder, solver.Sample)
			if err == nil && hasRightMoves(r.board, r.answer) {
				return j.adviceFrom(trial), nil
			}
		}
		if r.timedOut {
			timeouts++
		}
		if err != nil || timeouts == maxTrialTimeouts || errors.Is(r.excess, errFull) {
			return nil, err
		}
	}
	return nil, nil
}

// trials lists the ways to give the board. The likeliest come first, and a change is always
// tried alone before it is tried with another, so that no needless change is advised.
func (j Judge) trials(mentioned []string) []Judge {
	other := solver.Hours
	if j.Notation == solver.Hours {
		other = solver.Turns
	}
	var trials []Judge
	add := func(input string, oneLine bool) {
		for _, notation := range []solver.Notation{j.Notation, other} {
			trial := j
			trial.Notation = notation
			trial.Files.Input = input
			trial.oneLine = oneLine
			trials = append(trials, trial)
		}
	}
	add(j.Files.Input, false)
	if j.Files.Input != usualInputs[0] {
		add(usualInputs[0], false)
	}
	add(j.Files.Input, true)
	// The mentioned files come last, because a trial replaces the copy of one that the program may need.
	for _, input := range slices.Concat([]string{""}, usualInputs, mentioned) {
		if !slices.ContainsFunc(trials, func(t Judge) bool { return t.Files.Input == input }) {
			add(input, false)
		}
	}
	return trials
}

// findAnswer reports whether a run put the right moves anywhere, and makes that place j's output.
func (j *Judge) findAnswer(folder *workspace, r result) bool {
	if hasRightMoves(r.board, r.answer) {
		return true
	}
	entries, _ := os.ReadDir(folder.dir)
	for _, entry := range entries {
		if text, _ := readStart(folder.path(entry.Name()), 100); hasRightMoves(r.board, text) {
			j.Files.Output = entry.Name()
			return true
		}
	}
	j.Files.Output = ""
	return hasRightMoves(r.board, r.screen)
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
	if trial.oneLine {
		notes = append(notes, "It finds the right moves when the board is on one line. Judges give three lines, so read all three.")
	}
	return notes
}

// advice tells the student how to judge a program that was seen to use these files.
func (f Files) advice() string {
	switch {
	case f == Files{}:
		return "It uses standard input and output, and no files. Leave out --input and --output."
	case f.Output == "":
		return fmt.Sprintf("It reads %[1]s and prints its answer. Put --input %[1]s before the --, with no --output.", f.Input)
	case f.Input == "":
		return fmt.Sprintf("It reads standard input and writes %[1]s. Put --output %[1]s before the --, with no --input.", f.Output)
	}
	return fmt.Sprintf("It uses files. Put --input %s --output %s before the --.", f.Input, f.Output)
}

package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"clocksbot/solver"
)

// findCauses returns advice for the student. Each piece rests on something that the program was seen to do.
func (j Judge) findCauses(ctx context.Context, r Report) ([]string, error) {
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
	case f.board == solver.Sample && !f.flooded: // A program that passes the sample has understood its input.
		if advice, err := j.runTrials(ctx, f.timedOut); len(advice) > 0 || err != nil {
			return advice, err
		}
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

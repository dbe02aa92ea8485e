package judge

import (
	"fmt"
	"slices"
	"strings"

	"clocksbot/solver"
)

// verdict says what is wrong with the answer of a run that ended normally, or returns "". Any white space may separate the moves.
func (j Judge) verdict(r result) string {
	var moves []solver.Move
	for word := range strings.FieldsSeq(r.answer) {
		if len(word) != 1 || word < "1" || word > "9" {
			return fmt.Sprintf("wrong: %.30q is not a move from 1 to 9", word)
		}
		moves = append(moves, solver.Move(word[0]-'0'))
	}
	switch end := r.board.Apply(moves...); {
	case j.Files.Output != "" && !r.madeFile:
		return "wrong: it did not create " + j.Files.Output
	case end != solver.Solved && len(moves) == 0 && j.Files.Output != "":
		return "wrong: it wrote no moves to " + j.Files.Output
	case end != solver.Solved && len(moves) == 0:
		return "wrong: it printed no moves"
	case end != solver.Solved:
		return "wrong: its moves leave the clocks at " + strings.ReplaceAll(strings.TrimSpace(Input(end, j.Notation)), "\n", " / ")
	case len(moves) > r.board.Par():
		return fmt.Sprintf("not shortest: it makes %d moves where %d will do", len(moves), r.board.Par())
	case !slices.IsSorted(moves):
		return "unordered: the moves are right, but judges want them in ascending order"
	}
	return ""
}

// hasRightMoves reports whether text is the moves of the board's solution, in any order and with
// or without spaces. It is false for the solved board, where printing nothing proves nothing.
func hasRightMoves(b solver.Board, text string) bool {
	digits := []byte(strings.Join(strings.Fields(text), ""))
	slices.Sort(digits)
	return b != solver.Solved && string(digits) == strings.ReplaceAll(solver.Solve(b).String(), " ", "")
}

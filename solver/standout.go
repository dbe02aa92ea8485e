package solver

import (
	"slices"
	"strings"
)

// A run is values with neither a word nor the end of a line between them.
type run struct {
	values []token
	worded bool // its line has words too
}

func isJoiner(t token) bool {
	return slices.Contains([]string{"and", "then", "和"}, strings.ToLower(t.text))
}

func splitRuns(lines [][]token, notation Notation) []run {
	var runs []run
	joined := false
	for _, line := range lines {
		open, worded := false, countValues(line) < len(line)
		for _, t := range line {
			switch {
			case t.isWord:
				joined, open = isJoiner(t) && len(runs) > 0, false
			case open || joined:
				runs[len(runs)-1].values = append(runs[len(runs)-1].values, t)
				joined, open = false, true
			default:
				runs, open = append(runs, run{[]token{t}, worded}), true
			}
		}
	}
	for i, r := range runs {
		if clocks := unpack(r.values, notation); len(clocks)%3 == 0 && areClocks(clocks) {
			runs[i].values = clocks
		}
	}
	return runs
}

// standOut finds a board among numbers that are clearly something else. The board
// must be one run of nine values, or three runs of three.
func standOut(lines [][]token, notation Notation) ([]token, bool) {
	runs := splitRuns(lines, notation)
	start := slices.IndexFunc(runs, func(r run) bool { return len(r.values) == 3 || len(r.values) == int(ClockCount) })
	if start < 0 {
		return nil, false
	}
	board, end := runs[start].values, start+1
	for ; len(board) < int(ClockCount) && end < len(runs) && len(runs[end].values) == 3; end++ {
		board = slices.Concat(board, runs[end].values)
	}
	if len(board) != int(ClockCount) {
		return nil, false
	}
	for i, r := range runs {
		switch {
		case start <= i && i < end:
		case r.worded && len(r.values) < 3 && r.values[0].label == 0:
		case i == start-1 && len(r.values) == 1 && r.values[0].text == "1": // a count of boards
		case i == end && isOutputOf(board, r.values, notation):
		default:
			return nil, false
		}
	}
	return board, true
}

// isOutputOf reports whether values are the board's solution, or moves that cannot be more of its clocks.
func isOutputOf(board, values []token, notation Notation) bool {
	if !areMoves(values) {
		return false
	}
	moves := make([]string, len(values))
	for i, value := range values {
		moves[i] = value.text
	}
	if b, _, err := readValues(slices.Clone(board), notation); err == nil && Solve(b).String() == strings.Join(moves, " ") {
		return true
	}
	return len(values) > 3 && !areClocks(values)
}

func areClocks(values []token) bool {
	_, err := sharedNotations(slices.Clone(values), Auto)
	return err == nil
}

// areMoves reports whether the values are a judge's line: ascending moves.
func areMoves(values []token) bool {
	return slices.IsSortedFunc(values, func(a, b token) int { return int(a.number - b.number) }) &&
		!slices.ContainsFunc(values, func(v token) bool { return !v.bare || len(v.text) != 1 || v.number == 0 })
}

// dropOutputs removes the moves that follow clocks and a word such as "Output".
func dropOutputs(lines [][]token) [][]token {
	kept := make([][]token, 0, len(lines))
	announced, digits := false, 0
	for _, line := range lines {
		if at := slices.IndexFunc(line, isOutputWord); at >= 0 && (digits >= 3 || countValues(line[:at]) >= 3) {
			kept, line, announced = append(kept, line[:at+1]), line[at+1:], true
		}
		values := valuesOf(line)
		if len(values) > 0 && announced {
			if announced = false; areMoves(values) {
				continue
			}
		}
		for _, value := range values {
			digits += len(value.text)
		}
		if len(line) > 0 {
			kept = append(kept, line)
		}
	}
	return kept
}

func isOutputWord(t token) bool {
	word := strings.ToLower(t.text)
	return t.isWord && slices.ContainsFunc([]string{"output", "answer", "solution", "moves", "输出", "輸出", "答案"},
		func(part string) bool { return strings.Contains(word, part) })
}

// startsWithCount reports whether a number stands alone above rows, where it is no clock.
func startsWithCount(lines [][]token, notation Notation) bool {
	runs := splitRuns(lines, notation)
	return len(runs) > 1 && len(runs[0].values) == 1 && runs[0].values[0].bare &&
		runs[0].values[0].label == 0 && len(runs[1].values) >= 3
}

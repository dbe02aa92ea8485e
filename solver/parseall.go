package solver

import (
	"fmt"
	"slices"
	"strconv"
)

// ParseAll reads the boards of a judge's file, which may give their count first.
// They share one notation, and each is written as for [Parse]. A wrong count or
// any bad board fails the whole text.
func ParseAll(text string, notation Notation) ([]Board, error) {
	text = normalize(text)
	boards, err := readAll(dropTitles(dropOutputs(splitLines(scan(text))), notation), notation)
	return boards, blameEncoding(text, err)
}

func readAll(lines [][]token, notation Notation) ([]Board, error) {
	groups, err := groupCounted(lines, notation)
	if err != nil {
		return nil, err
	}
	shared := inNumbers | inPictures
	for i, values := range groups {
		own, err := sharedNotations(values, notation)
		if err != nil {
			return nil, fmt.Errorf("board %d: %w", i+1, err)
		}
		if shared &= own; shared == 0 {
			return nil, fmt.Errorf("board %d is in another notation than those before it", i+1)
		}
	}
	boards := make([]Board, len(groups))
	for i, values := range groups {
		if boards[i], _, err = convert(numbersOf(values), shared); err != nil {
			return nil, fmt.Errorf("board %d: %w", i+1, err)
		}
	}
	return boards, nil
}

// groupCounted is groupBoards, after a count if there is one.
func groupCounted(lines [][]token, notation Notation) ([][]token, error) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line []token) bool { return len(valuesOf(line)) == 0 && len(line) != int(ClockCount) })
	if len(lines) == 0 {
		return nil, ErrNoBoard
	}
	groups, err := groupBoards(lines, notation)
	first := lines[0][0]
	if len(lines[0]) > 1 || !first.bare || len(first.text) >= int(ClockCount) || err == nil && !startsWithCount(lines, notation) {
		return groups, err
	}
	if groups, err = groupBoards(lines[1:], notation); err != nil {
		return nil, err
	}
	if count, _ := strconv.Atoi(first.text); count != len(groups) {
		return nil, fmt.Errorf("the count of boards says %d, but found %d", count, len(groups))
	}
	return groups, nil
}

// groupBoards gives the values of each board. A board ends with a line, so that
// one that is short never borrows from the next.
func groupBoards(lines [][]token, notation Notation) ([][]token, error) {
	const size = int(ClockCount)
	var groups, header [][]token
	var pending []token
	var rows []int
	for i, line := range lines {
		if len(valuesOf(line)) == 0 {
			header = [][]token{line}
			continue
		}
		pending, rows = append(pending, line...), append(rows, line[0].line)
		tokens := unpack(pending, notation)
		values := valuesOf(tokens)
		var err error
		switch n := len(rows); {
		case n > 2 && rows[n-1]-rows[n-2] != rows[1]-rows[0]:
			err = &CountError{Found: len(values) - len(valuesOf(unpack(line, notation)))}
		case len(values) < size && i+1 < len(lines):
			continue
		case len(values)%size != 0 || len(values) > size && n > 1:
			err = &CountError{Found: len(values)}
		default:
			if word, found := strayWord(tokens); found {
				err = &ValueError{Value: word.text}
			}
		}
		for ; err == nil && len(values) > 0; values = values[size:] {
			board := values[:size]
			applyHeader(header, board)
			board, err = orderByLabel(board)
			groups = append(groups, board)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", rows[0]+1, err)
		}
		pending, rows = nil, nil
	}
	if len(pending) > 0 {
		return nil, &CountError{Found: len(valuesOf(pending))}
	}
	return groups, nil
}

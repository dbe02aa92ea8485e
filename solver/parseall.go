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

// A group is the numbers of one board, before the notation of the whole file is known.
type group struct {
	numbers [ClockCount]int16
	fits    notationSet
	err     error // why no notation fits
}

func readAll(lines [][]token, notation Notation) ([]Board, error) {
	groups, err := groupCounted(lines, notation)
	if err != nil {
		return nil, err
	}
	shared := inNumbers | inPictures
	for i, g := range groups {
		if g.err != nil {
			return nil, fmt.Errorf("board %d: %w", i+1, g.err)
		}
		if shared &= g.fits; shared == 0 {
			return nil, fmt.Errorf("board %d is in another notation than those before it", i+1)
		}
	}
	boards := make([]Board, len(groups))
	for i, g := range groups {
		if boards[i], _, err = convert(&g.numbers, shared); err != nil {
			return nil, fmt.Errorf("board %d: %w", i+1, err)
		}
	}
	return boards, nil
}

// groupCounted is groupBoards, after a count if there is one. It overwrites lines.
func groupCounted(lines [][]token, notation Notation) ([]group, error) {
	lines = slices.DeleteFunc(lines, func(line []token) bool { return countValues(line) == 0 && len(line) != int(ClockCount) })
	if len(lines) == 0 {
		return nil, ErrNoBoard
	}
	groups, err := groupBoards(lines, notation)
	first, top := lines[0][0], lines[:min(len(lines), 2*int(ClockCount))]
	if len(lines[0]) > 1 || !first.bare || len(first.text) >= int(ClockCount) || err == nil && !startsWithCount(top, notation) {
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
func groupBoards(lines [][]token, notation Notation) ([]group, error) {
	const size = int(ClockCount)
	var groups []group
	var header [][]token
	var pending []token
	var rows []int32
	for i, line := range lines {
		if countValues(line) == 0 {
			header = [][]token{line}
			continue
		}
		pending, rows = append(pending, line...), append(rows, line[0].line)
		tokens := unpack(pending, notation)
		values := valuesOf(tokens)
		var err error
		switch n := len(rows); {
		case n > 2 && rows[n-1]-rows[n-2] != rows[1]-rows[0]:
			err = &CountError{Found: len(values) - countValues(unpack(line, notation))}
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
			if board, err = orderByLabel(board); err == nil {
				fits, unfit := sharedNotations(board, notation)
				groups = append(groups, group{*numbersOf(board), fits, unfit})
			}
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", rows[0]+1, err)
		}
		pending, rows = pending[:0], rows[:0]
	}
	if len(pending) > 0 {
		return nil, &CountError{Found: countValues(pending)}
	}
	return groups, nil
}

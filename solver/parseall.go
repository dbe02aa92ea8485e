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
	boards, err := readAll(splitLists(scan(text), notation), notation)
	return boards, blameEncoding(text, err)
}

// A group is the numbers of one board, before the notation of the whole file is known.
type group struct {
	numbers [ClockCount]int16
	fits    notationSet
	err     error // why no notation fits
}

func readAll(lists []list, notation Notation) ([]Board, error) {
	groups, err := groupCounted(lists, notation)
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

// groupCounted gives the boards of all lists, and checks their count if there is one. It overwrites lists.
func groupCounted(lists []list, notation Notation) (groups []group, err error) {
	lists = slices.DeleteFunc(lists, func(l list) bool { return l.isRemark(notation) })
	if len(lists) == 0 {
		return nil, ErrNoBoard
	}
	top := lists[0].rows
	first := top[0][0]
	groups, err = groupLists(lists, notation)
	if len(top[0]) > 1 || !first.bare || len(first.text) >= int(ClockCount) || err == nil && !startsWithCount(top, notation) {
		return groups, err
	}
	lists[0].rows = top[1:]
	if groups, err = groupLists(lists, notation); err != nil {
		return nil, err
	}
	if count, _ := strconv.Atoi(first.text); count != len(groups) {
		return nil, fmt.Errorf("the count of boards says %d, but found %d", count, len(groups))
	}
	return groups, nil
}

// isRemark reports whether a list is part of a title or a sentence, and too unlike a board to be a mistyped one.
func (l list) isRemark(notation Notation) bool {
	if !l.inline {
		return false
	}
	values, clocks := l.rows[0], 0
	for i := range values {
		clocks += len(unpack(values[i:i+1], notation))
	}
	isShort := clocks < 6 || clocks < 8 && len(values[0].text) == 4 // A date has more, because its year counts as four.
	return isShort && (len(values) == 1 || !areClocks(unpack(values, notation), Auto))
}

// groupLists gives the values of each board. A board ends with a line, so that
// one that is short never borrows from the next.
func groupLists(lists []list, notation Notation) (groups []group, err error) {
	for _, l := range lists {
		if groups, err = l.appendGroups(groups, notation); err != nil {
			return nil, err
		}
	}
	return groups, nil
}

func (l list) appendGroups(groups []group, notation Notation) ([]group, error) {
	const size = int(ClockCount)
	pending, rows := make([]token, 0, size), make([]int32, 0, size)
	for i, line := range l.rows {
		pending, rows = append(pending, line...), append(rows, line[0].line)
		values := unpack(pending, notation)
		var err error
		switch n := len(rows); {
		case n > 2 && rows[n-1]-rows[n-2] != rows[1]-rows[0]:
			err = &CountError{Found: len(values) - len(unpack(line, notation))}
		case len(values) < size && i+1 < len(l.rows):
			continue
		case len(values)%size != 0 || len(values) > size && n > 1:
			err = &CountError{Found: len(values)}
		}
		for ; err == nil && len(values) > 0; values = values[size:] {
			var board []token
			if board, err = orderByLabel(values[:size], l.header); err == nil {
				fits, unfit := sharedNotations(board, notation)
				groups = append(groups, group{*numbersOf(board), fits, unfit})
			}
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", rows[0]+1, err)
		}
		pending, rows = pending[:0], rows[:0]
	}
	return groups, nil
}

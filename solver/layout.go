package solver

import (
	"cmp"
	"slices"
	"strings"
)

// findValues returns the nine values of the only list that is a board, in the order A to I.
// If there is no board, it goes by the list whose length comes nearest, so that an error can say what is wrong with it.
func findValues(tokens []token, notation Notation) ([]token, error) {
	const size = int(ClockCount)
	var best, header, previous []token
	var stray error
	boards := 0
	for _, l := range joinWrapped(splitLists(tokens, notation)) {
		values := l.clocks(notation)
		isBoard := len(values) == size && areClocks(values, notation)
		isNearer := best == nil || max(len(values)-size, size-len(values)) < max(len(best)-size, size-len(best))
		if isBoard || boards == 0 && isNearer {
			best, header = values, l.header
		}
		if isBoard {
			boards++
		} else if groups, err := groupCounted([]list{l}, notation); err == nil && len(groups) > 1 && areClocks(values[len(values)-size:], notation) {
			boards += len(groups)
		}
		if len(previous)%3 != 0 && len(previous)+len(values) == size && l.word != "" {
			stray = &ValueError{Value: l.word}
		}
		previous = values
	}
	switch {
	case boards > 1:
		return nil, ErrSeveralBoards
	case best == nil:
		return nil, ErrNoBoard
	case len(best) == size:
		return orderByLabel(best, header)
	}
	return nil, cmp.Or[error](stray, &CountError{Found: len(best)})
}

// clocks returns the values of a list without what a judge's sample adds: a count of one above them, and moves below.
func (l list) clocks(notation Notation) []token {
	rows := l.rows
	if len(rows) == 1 {
		return unpack(rows[0], notation)
	}
	if startsWithCount(rows, notation) {
		if rest := unpack(slices.Concat(rows[1:]...), notation); rows[0][0].text == "1" || len(rest) < int(ClockCount) {
			rows = rows[1:]
		}
	}
	above, last := unpack(slices.Concat(rows[:len(rows)-1]...), notation), rows[len(rows)-1]
	if len(above) == int(ClockCount) && areMoves(last) && isOutputOf(above, last, notation) {
		return above
	}
	return unpack(slices.Concat(rows...), notation)
}

// isOutputOf reports whether moves are the board's solution, or cannot be more of its clocks.
func isOutputOf(board, moves []token, notation Notation) bool {
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = move.text
	}
	b, _, err := readValues(slices.Clone(board), notation)
	return err == nil && Solve(b).String() == strings.Join(texts, " ") || len(moves) > 2 && !areClocks(moves, Auto)
}

// isPacked reports whether the value could be several clocks written together.
func isPacked(t token) bool {
	return t.bare && len(t.text) >= 3 && t.text != "180" && t.text != "270"
}

// unpack splits packed digits into clocks, unless there are nine values already.
// Among separate values, only whole rows count as packed.
func unpack(values []token, notation Notation) []token {
	if len(values) == int(ClockCount) || !slices.ContainsFunc(values, isPacked) {
		return values
	}
	allPacked := !slices.ContainsFunc(values, func(v token) bool { return !isPacked(v) })
	asHours := notation == Hours || notation != Turns && packedInHours(values)

	unpacked := make([]token, 0, max(len(values), int(ClockCount)))
	for _, t := range values {
		parts := []token{t}
		if isPacked(t) {
			if split := splitDigits(t, asHours); allPacked || len(unpacked)%3 == 0 && len(split)%3 == 0 {
				parts = split
			}
		}
		unpacked = append(unpacked, parts...)
	}
	return unpacked
}

// packedInHours decides whether "12" among packed digits is one clock or two.
func packedInHours(values []token) bool {
	digits, onlyHours := 0, true
	for _, value := range values {
		if !isPacked(value) {
			digits++
			continue
		}
		if strings.ContainsAny(value.text, "69") {
			return true
		}
		digits += len(value.text)
		onlyHours = onlyHours && !strings.ContainsAny(strings.ReplaceAll(value.text, "12", ""), "124")
	}
	return onlyHours && digits != int(ClockCount)
}

func splitDigits(packed token, asHours bool) []token {
	parts := make([]token, 0, len(packed.text))
	for rest := packed.text; rest != ""; {
		length := 1
		if asHours && strings.HasPrefix(rest, "12") {
			length = 2
		}
		parts = append(parts, numberToken(rest[:length]))
		rest = rest[length:]
	}
	return parts
}

// orderByLabel sorts values that a header or their own letters label in full. Partial labels must agree with the
// order, except that a lone letter before the board is a word ("is this a 9 …").
func orderByLabel(values, header []token) ([]token, error) {
	for c, letter := range header {
		values[c].label = strings.ToUpper(letter.text)[0]
	}
	labels := 0
	for _, value := range values {
		if value.label != 0 {
			labels++
		}
	}
	if labels == 1 && values[0].label != 0 && !values[0].assigned {
		return values, nil
	}
	if labels == len(values) {
		slices.SortFunc(values, func(a, b token) int { return int(a.label) - int(b.label) })
	}
	for c, value := range values {
		if value.label != 0 && value.label != byte('A'+c) {
			return nil, ErrLabels
		}
	}
	return values, nil
}

package solver

import (
	"fmt"
	"slices"
	"strings"
)

// findValues picks the nine values out of the tokens, in the order A to I.
func findValues(tokens []token, notation Notation) ([]token, error) {
	lines := dropOutputs(splitLines(tokens))
	kept := dropTitles(lines, notation)
	tokens = unpack(slices.Concat(kept...), notation)
	values := valuesOf(tokens)
	switch {
	case len(values) == 0:
		return nil, ErrNoBoard
	case len(values) != int(ClockCount):
		if board, found := standOut(kept, notation); found {
			applyHeader(lines, board)
			return orderByLabel(board)
		}
		if boards, err := groupCounted(kept, notation); err == nil && len(boards) > 1 {
			return nil, fmt.Errorf("%w (%w)", ErrSeveralBoards, &CountError{Found: len(boards) * int(ClockCount)})
		}
		return nil, &CountError{Found: len(values)}
	}
	if word, found := strayWord(tokens); found {
		return nil, &ValueError{Value: word.text}
	}
	if startsWithCount(kept, notation) {
		return nil, &CountError{Found: len(values) - 1}
	}
	applyHeader(lines, values)
	return orderByLabel(values)
}

func splitLines(tokens []token) [][]token {
	if len(tokens) == 0 {
		return nil
	}
	lines := make([][]token, 0, min(len(tokens), int(tokens[len(tokens)-1].line)+1))
	start := 0
	for i := range tokens {
		if i+1 == len(tokens) || tokens[i+1].line != tokens[i].line {
			lines = append(lines, tokens[start:i+1])
			start = i + 1
		}
	}
	return lines
}

// valuesOf leaves out the words. If there are none, it returns tokens itself and not a copy.
func valuesOf(tokens []token) []token {
	if countValues(tokens) == len(tokens) {
		return tokens
	}
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.isWord })
}

func countValues(tokens []token) int {
	return countTokens(tokens, func(t token) bool { return !t.isWord })
}

func countTokens(tokens []token, matches func(token) bool) int {
	count := 0
	for _, t := range tokens {
		if matches(t) {
			count++
		}
	}
	return count
}

// dropTitles removes lines that look like titles. A line of words with one number is a title if other
// lines hold values. A line of words with several numbers is a title if one of them cannot be a clock,
// as in a date, and the lines without words hold a whole board.
func dropTitles(lines [][]token, notation Notation) [][]token {
	var wordless []token
	for _, line := range lines {
		if len(wordless) <= int(ClockCount) && countValues(line) == len(line) {
			wordless = append(wordless, line[:min(len(line), int(ClockCount)+1)]...) // Ten are already too many for one board.
		}
	}
	wholeBoard := len(unpack(wordless, notation)) == int(ClockCount)

	kept := slices.DeleteFunc(slices.Clone(lines), func(line []token) bool {
		values := valuesOf(line)
		switch {
		case len(values) == len(line):
			return false
		case len(values) == 1:
			return wholeBoard && len(values[0].text) < int(ClockCount) ||
				values[0].label == 0 && !holdsRow(values[0], notation)
		}
		return wholeBoard && slices.ContainsFunc(unpack(values, notation), func(v token) bool { return v.fits == 0 })
	})
	if !slices.ContainsFunc(kept, func(line []token) bool { return countValues(line) > 0 }) {
		return lines
	}
	return kept
}

// holdsRow reports whether a value is a packed row of clocks, and not a number in a title such as a year.
func holdsRow(value token, notation Notation) bool {
	clocks := unpack([]token{value}, notation)
	_, err := sharedNotations(clocks, notation)
	return len(clocks) >= int(ClockCount) || len(clocks)%3 == 0 && err == nil
}

// isPacked reports whether the value could be several clocks written together.
func isPacked(t token) bool {
	return t.bare && len(t.text) >= 3 && t.text != "180" && t.text != "270"
}

// unpack splits packed digits into clocks, unless there are nine values already.
// Among separate values, only whole rows count as packed.
func unpack(tokens []token, notation Notation) []token {
	values := valuesOf(tokens)
	if len(values) == int(ClockCount) || !slices.ContainsFunc(values, isPacked) {
		return tokens
	}
	allPacked := !slices.ContainsFunc(values, func(v token) bool { return !isPacked(v) })
	asHours := notation == Hours || notation != Turns && packedInHours(values)

	unpacked := make([]token, 0, max(len(tokens), int(ClockCount)))
	count := 0
	for _, t := range tokens {
		parts := []token{t}
		if isPacked(t) {
			if split := splitDigits(t, asHours); allPacked || count%3 == 0 && len(split)%3 == 0 {
				parts = split
			}
		}
		if !t.isWord {
			count += len(parts)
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

// strayWord finds a word in the middle of a row, where it may stand for a clock.
func strayWord(tokens []token) (token, bool) {
	count := 0
	for i, t := range tokens {
		if !t.isWord {
			count++
			continue
		}
		labelled := slices.ContainsFunc(tokens[i+1:min(i+2, len(tokens))], func(next token) bool { return next.label != 0 })
		if count%3 != 0 && !labelled && !isJoiner(t) {
			return t, true
		}
	}
	return token{}, false
}

// applyHeader labels the values from a line of nine letters, as a table has.
func applyHeader(lines [][]token, values []token) {
	notLetter := func(t token) bool {
		return len(t.text) != 1 || !strings.ContainsAny(t.text, clockLetters)
	}
	for _, line := range lines {
		if len(line) == len(values) && !slices.ContainsFunc(line, notLetter) {
			for c, letter := range line {
				values[c].label = strings.ToUpper(letter.text)[0]
			}
		}
	}
}

// orderByLabel sorts fully labelled values. Partial labels must agree with the
// order, except that a lone letter before the board is a word ("is this a 9 …").
func orderByLabel(values []token) ([]token, error) {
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

package solver

import (
	"iter"
	"slices"
	"strings"
)

// A list is values that belong together. A board never takes values from two lists.
type list struct {
	rows   [][]token // the values on each of its lines
	word   string    // the word just before it, if there is one
	header []token   // the latest line of nine letters, as a table has
	inline bool      // it stands among words on one line
}

// splitLists divides the values at every word that is no label, unit or "and".
// Values that share a line with words join those of other lines only if they are a row of clocks.
func splitLists(tokens []token, notation Notation) (lists []list) {
	if len(tokens) == 0 {
		return nil
	}
	rows := make([][]token, 0, min(len(tokens), int(tokens[len(tokens)-1].line)+1)) // All lists share it.
	var next list
	var open, announced bool
	for line := range splitLines(dropJoiners(tokens)) {
		worded := slices.ContainsFunc(line, isWord)
		if isHeader(line) {
			next.header = line
		}
		for len(line) > 0 {
			if word := line[0]; word.isWord {
				open = open && isRowLabel(word.text)
				announced = isOutputWord(word.text) || announced && word.text[0] == '#'
				next.word, line = word.text, line[1:]
				continue
			}
			row := line
			if end := slices.IndexFunc(line, isWord); end >= 0 {
				row = line[:end]
			}
			line = line[len(row):]
			next.inline = worded && row[0].label == 0 && !isRow(row, next.word, notation)
			isOutput := announced && len(lists) > 0 && areMoves(row)
			announced = announced && next.inline && len(row) == 1 // The number in "Output 1" is not yet the output.
			if isOutput {
				open = false
				continue
			}
			if !open || next.inline || row[0].chained != lists[len(lists)-1].rows[0][0].chained {
				lists = append(lists, next)
			}
			last := &lists[len(lists)-1]
			rows = append(rows, row)
			last.rows = rows[len(rows)-len(last.rows)-1:]
			open, next.word = !next.inline, ""
		}
	}
	return lists
}

// joinWrapped joins neighbouring lists that only the end of a line divides, if together they are nine values.
// A lone number stays apart, because it belongs to a title, and so does a version such as "1.4.2".
func joinWrapped(lists []list) (joined []list) {
	if len(lists) < 2 {
		return lists
	}
	mayWrap := func(l list) bool { return len(l.rows[0]) > 1 && !l.rows[0][0].chained }
	for len(lists) > 0 {
		whole, end := lists[0], 1
		whole.rows = slices.Clone(whole.rows)
		for ; end < len(lists) && lists[end].word == "" && mayWrap(whole) && mayWrap(lists[end]); end++ {
			whole.rows = append(whole.rows, lists[end].rows...)
		}
		if len(slices.Concat(whole.rows...)) == int(ClockCount) {
			joined = append(joined, whole)
		} else {
			joined = append(joined, lists[:end]...)
		}
		lists = lists[end:]
	}
	return joined
}

var joiners = strings.Fields("and then und dann y et puis и 和 と 그리고 hour hours turn turns uhr heures horas 시")

var rowNames = strings.Fields(`row line r top middle mid bottom first second third last zeile reihe oben mitte unten
	fila arriba medio abajo ligne haut milieu bas linha строка ряд 上 中 下 上段 中段 下段`)

// isRowLabel reports whether a word names a row, as "top" and "row 2:" do, or may number one, as "2)" does.
func isRowLabel(word string) bool {
	name := strings.TrimRight(strings.TrimSuffix(strings.ToLower(word), " is"), " #0123456789.):")
	return name == "" || slices.Contains(rowNames, name) || strings.HasSuffix(name, "行")
}

func isOutputWord(word string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc([]string{"output", "answer", "solution", "moves", "输出", "輸出", "答案"},
		func(part string) bool { return strings.Contains(word, part) })
}

// dropJoiners removes the words within a list: "and", units, and any word between two labelled values.
func dropJoiners(tokens []token) []token {
	kept := tokens[:0]
	for i, t := range tokens {
		if t.isWord {
			amongLabels := len(kept) > 0 && kept[len(kept)-1].label != 0 && i+1 < len(tokens) && tokens[i+1].label != 0
			if amongLabels || slices.Contains(joiners, strings.ToLower(t.text)) {
				continue
			}
		}
		kept = append(kept, t)
	}
	return kept
}

func splitLines(tokens []token) iter.Seq[[]token] {
	return func(yield func([]token) bool) {
		start := 0
		for i := range tokens {
			if i+1 < len(tokens) && tokens[i+1].line == tokens[i].line {
				continue
			}
			if !yield(tokens[start : i+1]) {
				return
			}
			start = i + 1
		}
	}
}

func isWord(t token) bool { return t.isWord }

func isHeader(line []token) bool {
	return len(line) == int(ClockCount) && !slices.ContainsFunc(line, func(t token) bool {
		return len(t.text) != 1 || !strings.ContainsAny(t.text, clockLetters)
	})
}

// isRow reports whether the values after a word are three clocks, or are meant to be.
func isRow(values []token, word string, notation Notation) bool {
	clocks := unpack(values, notation)
	return len(clocks) == 3 && (areClocks(clocks, Auto) || word != "" && isRowLabel(word))
}

func areClocks(values []token, notation Notation) bool {
	_, err := sharedNotations(slices.Clone(values), notation)
	return err == nil
}

// areMoves reports whether the values are a judge's line: ascending moves.
func areMoves(values []token) bool {
	return slices.IsSortedFunc(values, func(a, b token) int { return int(a.number - b.number) }) &&
		!slices.ContainsFunc(values, func(v token) bool { return !v.bare || len(v.text) != 1 || v.number == 0 })
}

// startsWithCount reports whether a number stands alone above rows, where it is no clock.
func startsWithCount(rows [][]token, notation Notation) bool {
	first := rows[0][0]
	isAlone := len(rows[0]) == 1 && first.bare && first.label == 0 && !isRow(rows[0], "", notation)
	return isAlone && len(first.text) < int(ClockCount) && len(rows) > 1 && len(unpack(rows[1], notation)) >= 3
}

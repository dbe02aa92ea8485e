package judge

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"clocksbot/solver"
)

// usualLimit is the time that online judges usually allow for one board.
const usualLimit = time.Second

// A Report is what trying a program showed.
type Report struct {
	judge                          Judge
	total, tried, passed, timeouts int
	slowest                        time.Duration // of the runs that did not run out of time
	first                          result
	varied                         bool    // a run crashed, was stopped, or answered differently from the first
	failure                        *result // the one to show, or nil
	notes                          []string
}

// Passed reports whether the program answered every board rightly.
func (r Report) Passed() bool { return r.failure == nil }

func (r *Report) add(run result) {
	if r.tried++; r.tried == 1 {
		r.first = run
	}
	r.varied = r.varied || run.status != 0 || run.answer != r.first.answer
	if run.timedOut {
		r.timeouts++
	} else {
		r.slowest = max(r.slowest, run.took)
	}
	if run.why == "" {
		r.passed++
	} else if r.failure == nil || isBetterExample(run.board, r.failure.board) {
		r.failure = &run
	}
}

// isBetterExample prefers the sample, which the student knows, and then the easiest board that is not the solved one.
func isBetterExample(b, than solver.Board) bool {
	if than == solver.Sample || b == solver.Solved {
		return false
	}
	return b == solver.Sample || than == solver.Solved || b.Par() < than.Par()
}

// String is the report as the student reads it.
func (r Report) String() string {
	var text strings.Builder
	switch {
	case r.Passed():
		fmt.Fprintf(&text, "Passed all %d boards.\n", r.total)
	case r.tried == r.total:
		fmt.Fprintf(&text, "Passed %d of %d boards.\n", r.passed, r.total)
	default:
		fmt.Fprintf(&text, "Passed %d of %d boards. The judge stopped early, and left %d more untried.\n", r.passed, r.tried, r.total-r.tried)
	}
	if r.failure != nil {
		text.WriteString(r.failure.describe(r.judge.Notation))
	}
	for _, note := range r.notes {
		fmt.Fprintf(&text, "Note:     %s\n", note)
	}
	if r.timeouts < r.tried {
		which := "The slowest board"
		if r.timeouts > 0 {
			which += " that it finished"
		}
		fmt.Fprintf(&text, "Time:     %s took %.3f s.\n", which, r.slowest.Seconds())
	}
	if r.slowest > usualLimit {
		text.WriteString("Warning:  Online judges usually allow only 1 s for a board.\n")
	}
	return text.String()
}

func (r result) describe(notation solver.Notation) string {
	heading, expected := fmt.Sprintf("Failed on this board, of par %d,", r.board.Par()), solver.Solve(r.board).String()
	switch r.board {
	case solver.Sample:
		heading = "Failed on the sample,"
	case solver.Solved:
		heading, expected = "Failed only on the solved board, which no online judge is known to give. Here it is,", "(an empty line)"
	}
	got := printable(fmt.Sprintf("%.100s", strings.Join(strings.Fields(r.answer), " ")))
	if got == "" {
		got = "(nothing)"
	}
	text := fmt.Sprintf("%s given in %v:\n%sExpected: %s\nGot:      %s\nWhy:      %s\n", heading, notation, Input(r.board, notation), expected, got, r.why)
	if stderr := strings.TrimSpace(strings.ReplaceAll(r.stderr, "\r\n", "\n")); stderr != "" {
		text += "Its standard error:\n" + printable(fmt.Sprintf("%.2000s", stderr)) + "\n"
	}
	return text
}

// printable spells out the characters that a terminal would hide or obey, such as NUL and Escape.
func printable(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}

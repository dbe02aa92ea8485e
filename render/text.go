package render

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"clocksbot/internal/game"
)

const (
	maxName  = 32
	maxQuote = 60
)

// escape makes text from a user show as typed, on one line and cut to limit
// characters. The result must not start a line, where a dash would begin a list.
func escape(text string, limit int) string {
	var out strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		switch {
		case i == limit:
			return out.String() + "…"
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			r = ' '
		case r == ':' && i > 0 && unicode.IsDigit(runes[i-1]): // "9:30" is neither a link nor an emoji.
		case strings.ContainsRune("\\*_~`|[]<>#@:", r):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func (p *Printer) name(person game.Person) string {
	if person.Name == "" {
		return p.Text("common.somebody", nil)
	}
	return escape(person.Name, maxName)
}

func num[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }

// relative is drawn by Discord as "in 3 hours", and keeps counting.
func relative(t time.Time) string { return "<t:" + num(t.Unix()) + ":R>" }

// absolute is drawn by Discord as a date and time in the reader's zone.
func absolute(t time.Time) string { return "<t:" + num(t.Unix()) + ":f>" }

func date(p game.Puzzle) string { return p.Date().Format(time.DateOnly) }

func codeBlock(text string) string { return "```\n" + text + "\n```" }

func joinPresent(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// lines joins the parts that are not empty, one to a line.
func lines(parts ...string) string { return joinPresent("\n", parts) }

// paragraphs joins the parts that are not empty, with blank lines between.
func paragraphs(parts ...string) string { return joinPresent("\n\n", parts) }

// dotted joins the parts that are not empty, on one line.
func dotted(parts ...string) string { return joinPresent(" · ", parts) }

// listUpTo formats the first items, and says how many more there are.
func listUpTo[T any](p *Printer, items []T, limit int, separator string, format func(T) string) string {
	var parts []string
	for _, item := range items[:min(limit, len(items))] {
		parts = append(parts, format(item))
	}
	if more := len(items) - limit; more > 0 {
		parts = append(parts, p.count("common.more", more, nil))
	}
	return strings.Join(parts, separator)
}

// place shows a rank: a medal for the first three.
func place(rank int) string {
	if rank <= 3 {
		return [...]string{"🥇", "🥈", "🥉"}[rank-1]
	}
	return "`" + num(rank) + ".`"
}

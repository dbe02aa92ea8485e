package render

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

func num[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }

// relative is drawn by Discord as "in 3 hours", and keeps counting.
func relative(t time.Time) string { return "<t:" + num(t.Unix()) + ":R>" }

// absolute is drawn by Discord as a date and time in the reader's zone.
func absolute(t time.Time) string { return "<t:" + num(t.Unix()) + ":f>" }

func code(text string) string { return "`" + text + "`" }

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
	return listFirst(p, items[:min(limit, len(items))], len(items), separator, format)
}

// listFirst formats some of so many items in all, and says how many more there are.
func listFirst[T any](p *Printer, first []T, all int, separator string, format func(T) string) string {
	var parts []string
	for _, item := range first {
		parts = append(parts, format(item))
	}
	text := strings.Join(parts, separator)
	if more := all - len(first); more > 0 {
		if separator != "\n" { // No comma stands before "and".
			separator = " "
		}
		return joinPresent(separator, []string{text, p.count("common.more", more, nil)})
	}
	return text
}

// place shows a rank: a medal for the first three.
func place(rank int) string {
	if rank <= 3 {
		return [...]string{"🥇", "🥈", "🥉"}[rank-1]
	}
	return code(num(rank) + ".")
}

// andList joins texts as "A, B and C".
func (p *Printer) andList(texts []string) string {
	if last := len(texts) - 1; last > 0 {
		return p.Text("common.and", Vars{"First": strings.Join(texts[:last], p.Text("common.comma", nil)), "Last": texts[last]})
	}
	return strings.Join(texts, "")
}

// namedInGroup is how many players a message names before it says how many more there are.
const namedInGroup = 12

// inline sets the first texts several to a line, and says how many more there are.
func (p *Printer) inline(texts []string, limit int) string {
	return listUpTo(p, texts, limit, p.Text("common.comma", nil), func(text string) string { return text })
}

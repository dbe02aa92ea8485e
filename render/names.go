package render

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/width"

	"clocksbot/internal/game"
)

// Limits on a user's text, in cells: a Latin letter takes one, and a Chinese character two.
const (
	maxName    = 32
	maxRowName = 14 // keeps a row of a list on one line of a phone
	maxQuote   = 60
)

func cells(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// cut shortens text to so many cells, and marks that with an ellipsis.
func cut(text string, limit int) string {
	for i, r := range text {
		if limit -= cells(r); limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// escape makes text from a user show as typed, on one line and cut to limit. The
// result must not start a line, where a dash would begin a list.
func escape(text string, limit int) string {
	var out strings.Builder
	runes := []rune(cut(text, limit))
	for i, r := range runes {
		switch {
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), unicode.In(r, unicode.Zl, unicode.Zp):
			r = ' '
		case r == ':' && i > 0 && unicode.IsDigit(runes[i-1]): // "9:30" is neither a link nor an emoji.
		case strings.ContainsRune("\\*_~`|[]<>#@:", r):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	if slices.ContainsFunc(runes, isRightToLeft) {
		return "\u2068" + out.String() + "\u2069" // Isolate right-to-left text, or the numbers beside it would be drawn on the wrong side.
	}
	return out.String()
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return slices.Contains([]bidi.Class{bidi.R, bidi.AL, bidi.AN}, properties.Class()) && !unicode.Is(unicode.Bidi_Control, r)
}

func (p *Printer) name(person game.Person) string { return p.nameWithin(person, maxName) }

func (p *Printer) rowName(person game.Person) string { return p.nameWithin(person, maxRowName) }

// nameAmong gives a name its share of the room that a sentence has for so many.
func (p *Printer) nameAmong(person game.Person, names int) string {
	const room = 2 * maxName
	return p.nameWithin(person, min(max(room/names, maxRowName), maxName))
}

func (p *Printer) nameWithin(person game.Person, limit int) string {
	switch {
	case person.Name == "":
		return p.Text("common.somebody", nil)
	case game.IsBlank(strings.TrimSuffix(cut(person.Name, limit), "…")):
		return p.Text("common.nameless", nil)
	}
	return strings.TrimSpace(escape(person.Name, limit))
}

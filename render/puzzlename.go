package render

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"clocksbot/internal/game"
)

// VariantsNamedIn returns the variants whose puzzles typed text names, in any language.
// Whole names such as "Wild #31" come before a variant's word alone, which may be part of a player's name.
func (c *Catalog) VariantsNamedIn(typed string) []game.Variant {
	text := nameShape(typed)
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return nil
	}
	matching := func(variants []game.Variant, name func(*Printer, game.Variant) string) []game.Variant {
		return slices.DeleteFunc(variants, func(v game.Variant) bool {
			for _, p := range c.printers {
				if shape := nameShape(name(p, v)); shape != "" && strings.Contains(text, shape) {
					return false
				}
			}
			return true
		})
	}
	if named := matching(game.DailyVariants(), func(p *Printer, v game.Variant) string { return p.puzzleName(v, 1) }); len(named) > 0 {
		return named
	}
	return matching(game.Variants(), (*Printer).variant)
}

// nameShape keeps only letters, in lower case, and a 0 for each digit.
func nameShape(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case unicode.IsLetter(r):
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(text))
}

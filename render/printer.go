package render

import (
	"cmp"
	"maps"
	"strings"
)

// A Printer makes messages in one language and one [Look].
type Printer struct {
	wording *wording
	catalog *Catalog
	look    Look
}

// Locale returns the locale that gives a printer of the same language.
func (p *Printer) Locale() string { return p.wording.locale }

// Vars are the values of a message's placeholders.
type Vars map[string]string

// Text returns a message of the catalogue.
func (p *Printer) Text(id string, vars Vars) string {
	text := p.wording.texts[id]
	if text == "" {
		text = p.catalog.fallback.texts[id]
	}
	return p.filled(id, text, vars)
}

// count returns a message in the plural form for n, which is its placeholder N.
func (p *Printer) count(id string, n int, vars Vars) string {
	all := Vars{"N": num(n)}
	maps.Copy(all, vars)
	return p.filled(id, cmp.Or(p.wording.forCount(id, n), p.catalog.fallback.forCount(id, n)), all)
}

// filled fills in a text's placeholders. If there is no text it returns the id, so that the player still gets a reply.
func (p *Printer) filled(id, text string, vars Vars) string {
	if text == "" {
		return "⟦" + id + "⟧"
	}
	return p.withMentions(fill(text, vars))
}

// fill replaces each {{.Name}}, as text/template would, which is too slow for something that every press needs.
func fill(text string, vars Vars) string {
	var filled strings.Builder
	for {
		before, rest, found := strings.Cut(text, "{{.")
		if !found {
			return filled.String() + text
		}
		name, after, _ := strings.Cut(rest, "}}")
		value, given := vars[name]
		if !given {
			value = "<no value>"
		}
		filled.WriteString(before)
		filled.WriteString(value)
		text = after
	}
}

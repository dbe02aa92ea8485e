package render

import (
	"maps"
	"strconv"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// A Printer makes messages in one language and one [Look].
type Printer struct {
	locale    string
	localizer *i18n.Localizer
	texts     map[string]string // the language's own messages, in their general form
	look      Look
}

// Locale returns the locale that gives a printer of the same language.
func (p *Printer) Locale() string { return p.locale }

// Vars are the values of a message's placeholders.
type Vars map[string]string

// Text returns a message of the catalogue.
func (p *Printer) Text(id string, vars Vars) string {
	if text, ok := p.texts[id]; ok && text != "" {
		return p.withMentions(fill(text, vars))
	}
	return p.localize(&i18n.LocalizeConfig{MessageID: id, TemplateData: vars})
}

// fill does what the library's templates would, which is slow for something that every press needs.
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

// count returns a message in the plural form for n, which is its placeholder N.
func (p *Printer) count(id string, n int, vars Vars) string {
	data := Vars{"N": strconv.Itoa(n)}
	maps.Copy(data, vars)
	return p.localize(&i18n.LocalizeConfig{MessageID: id, PluralCount: n, TemplateData: data})
}

// localize falls back to English, and then to the id: a reply is better than none.
func (p *Printer) localize(config *i18n.LocalizeConfig) string {
	if text, _ := p.localizer.Localize(config); text != "" {
		return p.withMentions(text)
	}
	return "⟦" + config.MessageID + "⟧"
}

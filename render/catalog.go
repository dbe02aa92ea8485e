// Package render turns values into Discord messages, in the reader's language.
// Their wording lives in locales/, one file for each language, named by Discord's locale.
package render

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"clocksbot/internal/interaction"
	"clocksbot/render/locales"
)

const english = "en"

// alsoServes gives a second locale that a language serves, unless that has a file of its own.
var alsoServes = map[string]string{"es-ES": "es-419"}

// A Catalog holds the wording of every language.
type Catalog struct {
	printers map[string]*Printer
	fallback *wording // English, for a message that a language lacks
}

// NewCatalog loads the embedded languages.
func NewCatalog() (*Catalog, error) {
	files, err := locales.Read()
	if err != nil {
		return nil, err
	}
	c := &Catalog{printers: map[string]*Printer{}}
	for _, file := range files {
		if err := c.add(file.Locale, []byte(file.Messages)); err != nil {
			return nil, fmt.Errorf("load %s.toml: %w", file.Locale, err)
		}
	}
	return c, nil
}

func (c *Catalog) add(locale string, file []byte) error {
	own, err := readWording(locale, file)
	if err != nil {
		return err
	}
	if locale == english {
		c.fallback = own
	}
	c.printers[locale] = &Printer{wording: own, catalog: c}
	if other, lent := alsoServes[locale]; lent && c.printers[other] == nil {
		c.printers[other] = c.printers[locale]
	}
	return nil
}

// In returns the printer for a locale such as de-AT, or else for its language, or else for English.
func (c *Catalog) In(locale string) *Printer {
	if p, ok := c.printers[locale]; ok {
		return p
	}
	if language, _, _ := strings.Cut(locale, "-"); c.printers[language] != nil {
		return c.printers[language]
	}
	return c.printers[english]
}

// Everywhere returns a message in all languages, for a command's definition.
func (c *Catalog) Everywhere(id string) interaction.Text {
	text := interaction.Text{English: c.In(english).Text(id, nil), Locales: map[interaction.Locale]string{}}
	for locale, p := range c.printers {
		if locale != english {
			text.Locales[interaction.Locale(locale)] = p.Text(id, nil)
		}
	}
	return text
}

// A wording is the messages of one language, by ids such as "button.undo".
type wording struct {
	locale  string
	tag     language.Tag
	texts   map[string]string // a counted message is here in its general form
	counted map[string]map[plural.Form]string
}

var pluralForms = map[string]plural.Form{
	"zero": plural.Zero, "one": plural.One, "two": plural.Two, "few": plural.Few, "many": plural.Many, "other": plural.Other,
}

// readWording reads a file of sections, whose values are texts or tables of plural forms.
func readWording(locale string, file []byte) (*wording, error) {
	tag, err := language.Parse(locale)
	if err != nil {
		return nil, err
	}
	var sections map[string]map[string]toml.Primitive
	decoder, err := toml.Decode(string(file), &sections)
	if err != nil {
		return nil, err
	}
	w := &wording{locale: locale, tag: tag, texts: map[string]string{}, counted: map[string]map[plural.Form]string{}}
	for section, messages := range sections {
		for name, value := range messages {
			var text string
			var forms map[string]string
			if id := section + "." + name; decoder.Type(section, name) == "String" {
				err = decoder.PrimitiveDecode(value, &text)
				w.texts[id] = text
			} else if err = decoder.PrimitiveDecode(value, &forms); err == nil {
				err = w.addCounted(id, forms)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return w, nil
}

func (w *wording) addCounted(id string, forms map[string]string) error {
	w.texts[id], w.counted[id] = forms["other"], map[plural.Form]string{}
	for name, text := range forms {
		form, known := pluralForms[name]
		if !known {
			return fmt.Errorf("%s: %q is not a plural form", id, name)
		}
		w.counted[id][form] = text
	}
	return nil
}

// forCount returns a counted message in the form for n, or "" if the language lacks that.
func (w *wording) forCount(id string, n int) string {
	return w.counted[id][plural.Cardinal.MatchPlural(w.tag, n, 0, 0, 0, 0)]
}

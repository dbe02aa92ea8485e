// Package render turns values into Discord messages, in the reader's language.
// Their wording lives in locales/, one file for each language, named by Discord's locale.
package render

import (
	"fmt"
	"strings"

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
	text := interaction.Text{English: c.In(english).Text(id, nil), Locales: map[string]string{}}
	for locale, p := range c.printers {
		if locale != english {
			text.Locales[locale] = p.Text(id, nil)
		}
	}
	return text
}

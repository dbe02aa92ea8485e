package render

import (
	"fmt"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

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

// Package locales holds a file for each of the bot's languages, named by Discord's locale.
package locales

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.toml
var files embed.FS

// typedHeading begins the second part of each file.
const typedHeading = "\n[typed]"

// A File is the TOML text of one language. It comes in two parts, so that the bot
// can load its messages at start-up and leave the rest until somebody types a word.
type File struct {
	Locale   string
	Messages string // what the bot says
	Typed    string // what people type: the section [typed] and every section after it
}

// Read returns the file of every language.
func Read() ([]File, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	var all []File
	for _, entry := range entries {
		text, err := files.ReadFile(entry.Name())
		if err != nil {
			return nil, err
		}
		whole := string(text)
		messages, _, _ := strings.Cut(whole, typedHeading)
		all = append(all, File{strings.TrimSuffix(entry.Name(), ".toml"), messages, whole[len(messages):]})
	}
	return all, nil
}

package discordtest

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"
)

// problems collects what is wrong with a request.
type problems []error

func (p *problems) require(ok bool, format string, values ...any) {
	if !ok {
		*p = append(*p, fmt.Errorf(format, values...))
	}
}

// length checks a text in UTF-16 units, and returns its length.
func (p *problems) length(what, text string, least, most int) int {
	n := len(utf16.Encode([]rune(text)))
	p.require(least <= n && n <= most, "%s has %d characters, outside %d to %d", what, n, least, most)
	p.require(!strings.Contains(text, "<no value>") && !strings.Contains(text, "⟦"), "%s lacks a message or a value: %s", what, text)
	return n
}

// realEmoji matches a pictograph, or an older symbol with the selector that makes it an emoji.
var realEmoji = regexp.MustCompile(`^(?:[\x{1F300}-\x{1FAFF}\x{2705}\x{274C}\x{2753}\x{26AA}\x{26AB}\x{2B1B}\x{2B1C}\x{2B50}]|[\x{2194}-\x{2B55}]\x{FE0F})$`)

// checkMessage checks a draft, and the message that it results in.
func checkMessage(d draft, m Message) error {
	var p problems
	p.require(string(d.Mentions.Parse) == "[]" && len(d.Mentions.Users)+len(d.Mentions.Roles) == 0, "the message could ping")
	p.require(strings.TrimSpace(m.Content) != "" || len(m.Embeds)+len(m.Files) > 0, "the message is empty")
	p.length("content", m.Content, 0, 2000)
	p.length("nonce", d.Nonce, 0, 25)

	p.files(d, m)

	p.require(len(m.Embeds) <= 10, "%d embeds", len(m.Embeds))
	total := 0
	for _, e := range m.Embeds {
		size := p.length("title", e.Title, 0, 256) + p.length("description", e.Description, 0, 4096) + p.length("footer", e.Footer.Text, 0, 2048)
		p.require(len(e.Fields) <= 25, "%d fields", len(e.Fields))
		for _, field := range e.Fields {
			size += p.length("field name", field.Name, 1, 256) + p.length("field value", field.Value, 1, 1024)
		}
		p.require(size > 0 || e.Image.URL != "", "an embed is empty")
		name, attached := strings.CutPrefix(e.Image.URL, "attachment://")
		p.require(!attached || m.Files[name] != nil, "an embed shows %s, which is not attached", name)
		p.length("image description", e.Image.Description, 0, 1024)
		total += size
	}
	p.require(total <= 6000, "the embeds have %d characters", total)

	p.require(len(m.Rows) <= 5, "%d rows", len(m.Rows))
	seen := map[string]bool{}
	for _, row := range m.Rows {
		p.require(row.Type == 1 && 1 <= len(row.Buttons) && len(row.Buttons) <= 5, "a row of type %d has %d buttons", row.Type, len(row.Buttons))
		for _, b := range row.Buttons {
			if b.Type == componentSelect {
				p.require(len(row.Buttons) == 1, "select %s shares its row", b.ID)
				p.menu(b)
			} else {
				p.button(b)
			}
			p.length("custom_id", b.ID, 1, 100)
			p.require(!seen[b.ID], "custom_id %s is repeated", b.ID)
			seen[b.ID] = true
		}
	}
	return errors.Join(p...)
}

func (p *problems) files(d draft, m Message) {
	for name, data := range m.Files {
		p.require(len(data) > 0, "file %s is declared, but has no bytes", name)
		p.length("alt text", m.AltTexts[name], 0, 1024)
	}
	for name := range d.files {
		p.require(d.Attachments != nil && m.Files[name] != nil, "file %s is sent, but not declared", name)
	}
}

func (p *problems) button(b Button) {
	p.require(b.Type == componentButton && 1 <= b.Style && b.Style <= 4, "button %s has type %d and style %d", b.ID, b.Type, b.Style)
	p.length("label", b.Label, 1, 80)
	p.require(b.Emoji == nil || b.Emoji.ID != "" || realEmoji.MatchString(b.Emoji.Name), "button %s has no real emoji", b.ID)
}

func (p *problems) menu(menu Button) {
	p.length("placeholder", menu.Placeholder, 0, 150)
	p.require(1 <= len(menu.Items) && len(menu.Items) <= 25, "a select has %d options", len(menu.Items))
	seen, chosen := map[string]bool{}, 0
	for _, item := range menu.Items {
		p.length("option label", item.Label, 1, 100)
		p.length("option value", item.Value, 1, 100)
		p.require(!seen[item.Value], "option value %s is repeated", item.Value)
		p.require(item.Emoji == nil || item.Emoji.ID != "" || realEmoji.MatchString(item.Emoji.Name), "option %s has no real emoji", item.Value)
		if seen[item.Value] = true; item.Default {
			chosen++
		}
	}
	least, most := menu.choices()
	p.require(0 <= least && least <= most && most <= len(menu.Items), "a select of %d options takes %d to %d", len(menu.Items), least, most)
	p.require(chosen <= most, "a select has %d defaults", chosen)
}

// A command is a command, a subcommand, an option or a choice.
type command struct {
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations"`
	Required     bool              `json:"required"`
	Options      []command         `json:"options"`
	Choices      []command         `json:"choices"`
	Installs     []int             `json:"integration_types"`
	Contexts     []int             `json:"contexts"`
	Value        string            `json:"value"`
}

const messageCommand = 3

var commandName = regexp.MustCompile(`^[-_a-z0-9]{1,32}$`)

func checkCommands(commands []command) error {
	var p problems
	for _, c := range commands {
		if c.Type == messageCommand {
			p.localized("menu name", c.Name, c.Names, 32)
			p.require(c.Description == "", "menu %s has a description", c.Name)
			continue
		}
		size := p.slashCommand(c)
		p.require(size <= 8000, "%s has %d characters", c.Name, size)
	}
	return errors.Join(p...)
}

// localized returns the length of the longest language, which is the one that counts.
func (p *problems) localized(what, text string, translations map[string]string, most int) int {
	longest := p.length(what, text, 1, most)
	for _, translation := range translations {
		longest = max(longest, p.length(what, translation, 1, most))
	}
	return longest
}

func (p *problems) slashCommand(c command) int {
	p.require(commandName.MatchString(c.Name), "%q is not a command name", c.Name)
	p.require(len(c.Options) <= 25, "%s has %d options", c.Name, len(c.Options))
	size := len(c.Name) + p.localized("description of "+c.Name, c.Description, c.Descriptions, 100) + p.choices(c.Choices)
	for i, option := range c.Options {
		p.require(i == 0 || !option.Required || c.Options[i-1].Required, "required option %s follows an optional one", option.Name)
		size += p.slashCommand(option)
	}
	return size
}

func (p *problems) choices(choices []command) (size int) {
	p.require(len(choices) <= 25, "%d choices", len(choices))
	for _, choice := range choices {
		size += p.localized("choice", choice.Name, choice.Names, 100) + p.length("choice value", choice.Value, 1, 100)
	}
	return size
}

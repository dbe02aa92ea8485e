package render

import (
	"cmp"
	"maps"
	"regexp"
	"strings"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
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

// A Look says what messages may use beside text. The zero Look has no emojis or pictures.
type Look struct {
	interaction.Assets
	Files    bool // pictures may be attached
	NoEmbeds bool // for those who have turned embeds off in Discord
}

// AsText returns the look of the text style, which has no emojis, pictures or embeds.
func (l Look) AsText() Look {
	return Look{Assets: interaction.Assets{Commands: l.Commands}, NoEmbeds: true}
}

// With returns a printer of the same language in another look.
func (p *Printer) With(look Look) *Printer {
	styled := *p
	styled.look = look
	return &styled
}

func (p *Printer) isDrawn() bool { return p.look.Emojis != nil }

// emoji returns the markup for one of the application's emojis.
func (p *Printer) emoji(name string) string { return "<:" + name + ":" + p.look.Emojis[name] + ">" }

// faces is the board as emoji alone, which Discord draws large.
func (p *Printer) faces(b solver.Board) string {
	return grid("", func(c solver.Clock) string {
		if p.isDrawn() {
			return p.emoji(draw.FaceName(c, b.Hour(c)))
		}
		return [...]string{"🕛", "🕒", "🕕", "🕘"}[b.Turns(c)]
	})
}

// lettered returns the grid of letters and hours for the text style, whose clock
// emoji have no letters. It returns "" for pictures.
func (p *Printer) lettered(b solver.Board) string {
	if p.isDrawn() {
		return ""
	}
	return hoursGrid(b)
}

// withPicture attaches a picture to a message of one embed.
func withPicture(m interaction.Message, name, description string, png []byte) interaction.Message {
	const maxDescription = 1024
	m.File = &interaction.File{Name: name, Data: png, Description: cut(description, maxDescription-1)}
	m.Embeds[0].Image = interaction.Image{URL: "attachment://" + name, Description: m.File.Description}
	return m
}

// commandCode matches a command in backticks, with any options. A user's backticks are escaped, and so do not match.
var commandCode = regexp.MustCompile("`/((clocks(?:-admin)?) [a-z]+) ?([^`\\\\]*)`")

// withMentions makes the commands in a text clickable, once Discord has given them ids.
func (p *Printer) withMentions(text string) string {
	if p.look.Commands == nil || !strings.Contains(text, "`/") {
		return text
	}
	return commandCode.ReplaceAllStringFunc(text, func(code string) string {
		m := commandCode.FindStringSubmatch(code)
		name, id, options := m[1], p.look.Commands[m[2]], m[3]
		switch {
		case id == "":
			return code
		case options == "":
			return "</" + name + ":" + id + ">"
		}
		return "</" + name + ":" + id + "> `" + options + "`"
	})
}

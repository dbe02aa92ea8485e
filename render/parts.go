package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// Colours of embeds. They decorate: the text always says the same.
const (
	blue  = 0x5865F2
	green = 0x3BA55D
	gold  = 0xF0B232
	grey  = 0x80848E
)

// card returns a message of some content above one embed. The text style has no embeds, so there the embed becomes content too.
func (p *Printer) card(content string, embed interaction.Embed, buttons ...interaction.Button) interaction.Message {
	if !p.look.NoEmbeds {
		return interaction.Message{Content: content, Embeds: []interaction.Embed{embed}, Rows: rowsOf(buttons)}
	}
	if embed.Title != "" {
		content = lines(content, bold(embed.Title))
	}
	content = lines(content, embed.Description)
	for _, field := range embed.Fields {
		content = lines(content, bold(field.Name), field.Value)
	}
	return interaction.Message{Content: lines(content, embed.Footer.Text), Rows: rowsOf(buttons)}
}

// note returns a private message of plain text.
func note(text string, buttons ...interaction.Button) interaction.Message {
	return interaction.Message{Content: text, Private: true, Rows: rowsOf(buttons)}
}

// rowsOf starts a new row wherever a phone of 360 px would wrap, by an estimate in pixels.
func rowsOf(buttons []interaction.Button) (rows [][]interaction.Button) {
	const room, padding, perCell = 276, 40, 8
	left := 0
	for _, b := range buttons {
		size := padding
		for _, r := range b.Label {
			size += perCell * cells(r)
		}
		if size > left {
			rows, left = append(rows, nil), room
		}
		rows[len(rows)-1], left = append(rows[len(rows)-1], b), left-size
	}
	return rows
}

func private(m interaction.Message) interaction.Message {
	m.Private = true
	return m
}

func (p *Printer) button(label string, style interaction.Style, click interaction.Click) interaction.Button {
	return interaction.Button{ID: click.ID(), Label: p.Text(label, nil), Style: style}
}

// dailyButton opens the classic daily of whoever presses it.
func (p *Printer) dailyButton() interaction.Button { return p.playButton(game.Classic) }

func (p *Printer) playButton(v game.Variant) interaction.Button {
	return p.button("button.play", interaction.Blue, interaction.Click{Verb: interaction.VerbDaily, Variant: v})
}

// wildButton offers the Wild daily beside something else.
func (p *Printer) wildButton() interaction.Button {
	return p.button("button.wild", interaction.Blue, interaction.Click{Verb: interaction.VerbDaily, Variant: game.Wild})
}

func (p *Printer) practiceButton() interaction.Button { return p.practiceIn(game.Classic) }

func (p *Printer) practiceIn(v game.Variant) interaction.Button {
	return p.button("button.practice", interaction.Grey, interaction.Click{Verb: interaction.VerbPlay, Difficulty: game.Easy, Variant: v})
}

func (p *Printer) learnButton() interaction.Button {
	return p.button("button.learn", interaction.Grey, interaction.Click{Verb: interaction.VerbLessons})
}

func (p *Printer) par(n int) string { return p.Text("common.par", Vars{"N": num(n)}) }

func (p *Printer) score(n int) string { return p.Text("common.score", Vars{"N": num(n)}) }

func bold(text string) string { return "**" + text + "**" }

func (p *Printer) puzzleName(v game.Variant, puzzle game.Puzzle) string {
	if v == game.Wild {
		return p.Text("common.wild_puzzle", Vars{"Number": num(puzzle)})
	}
	return p.Text("common.puzzle", Vars{"Number": num(puzzle)})
}

// variant names a variant, unless it is the classic one.
func (p *Printer) variant(v game.Variant) string {
	if v == game.Classic {
		return ""
	}
	return p.variantName(v)
}

func (p *Printer) variantName(v game.Variant) string { return p.Text("variant."+v.Name(), nil) }

func (p *Printer) difficulty(d game.Difficulty) string {
	if d == "" {
		return ""
	}
	return p.Text("difficulty."+string(d), nil)
}

// Receipt returns the private note that says a public reply is in the channel. It is
// used when that reply came too late to be the first response.
func (p *Printer) Receipt() string { return p.Text("common.posted", nil) }

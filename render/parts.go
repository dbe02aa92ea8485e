package render

import (
	"slices"
	"strconv"
	"strings"
	"time"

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

// plain returns a public message of plain text.
func plain(text string, buttons ...interaction.Button) interaction.Message {
	return interaction.Message{Content: text, Rows: rowsOf(buttons)}
}

// note returns a private message of plain text.
func note(text string, buttons ...interaction.Button) interaction.Message {
	return private(plain(text, buttons...))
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

// Undelivered tells a player why Discord refused the reply that they are waiting for.
func (p *Printer) Undelivered(obstacle interaction.Obstacle) interaction.Message {
	switch obstacle {
	case interaction.Moderation:
		return note(p.Text("common.blocked", nil))
	case interaction.UploadLimit:
		return note(p.Text("common.no_uploads", nil))
	default:
		return p.Failure(false)
	}
}

func num[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }

// relative is drawn by Discord as "in 3 hours", and keeps counting.
func relative(t time.Time) string { return "<t:" + num(t.Unix()) + ":R>" }

// absolute is drawn by Discord as a date and time in the reader's zone.
func absolute(t time.Time) string { return "<t:" + num(t.Unix()) + ":f>" }

func code(text string) string { return "`" + text + "`" }

func codeBlock(text string) string { return "```\n" + text + "\n```" }

func joinPresent(separator string, parts []string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// lines joins the parts that are not empty, one to a line.
func lines(parts ...string) string { return joinPresent("\n", parts) }

// paragraphs joins the parts that are not empty, with blank lines between.
func paragraphs(parts ...string) string { return joinPresent("\n\n", parts) }

// dotted joins the parts that are not empty, on one line.
func dotted(parts ...string) string { return joinPresent(" · ", parts) }

// listUpTo formats the first items with commas between them, and says how many more there are.
func listUpTo[T any](p *Printer, items []T, limit int, format func(T) string) string {
	return listFirst(p, items[:min(limit, len(items))], len(items), format)
}

// listFirst formats some of so many items in all, and says how many more there are.
func listFirst[T any](p *Printer, first []T, all int, format func(T) string) string {
	var parts []string
	for _, item := range first {
		parts = append(parts, format(item))
	}
	text := strings.Join(parts, p.Text("common.comma", nil))
	if more := all - len(first); more > 0 {
		return text + " " + p.count("common.more", more, nil)
	}
	return text
}

// place shows a rank: a medal for the first three.
func place(rank int) string {
	if rank <= 3 {
		return [...]string{"🥇", "🥈", "🥉"}[rank-1]
	}
	return code(num(rank) + ".")
}

// andList joins texts as "A, B and C".
func (p *Printer) andList(texts []string) string {
	if last := len(texts) - 1; last > 0 {
		return p.Text("common.and", Vars{"First": strings.Join(texts[:last], p.Text("common.comma", nil)), "Last": texts[last]})
	}
	return strings.Join(texts, "")
}

// namedInGroup is how many players a message names before it says how many more there are.
const namedInGroup = 12

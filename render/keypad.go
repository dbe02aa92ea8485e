package render

import (
	"cmp"
	"slices"
	"strings"

	"clocksbot/internal/draw"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// controls returns the buttons of a game in progress, with the one that a hint advises in green.
func (p *Printer) controls(v GameView, hint gameHint) [][]interaction.Button {
	rows := p.keyRows(v.Game, func(key solver.Move) (interaction.Style, bool) {
		if key == hint.key {
			return interaction.Green, v.Game.Crossed.Has(key)
		}
		return interaction.Grey, v.Game.Crossed.Has(key)
	})
	tools := presenterOf(v.Game).tools(p, v)
	if hint.undo {
		tools[0].Style = interaction.Green
	}
	return append(rows, tools)
}

// keyRows lays out a game's keys, three to a row. look gives each key its colour, and says whether it is disabled.
func (p *Printer) keyRows(g game.Game, look func(solver.Move) (interaction.Style, bool)) [][]interaction.Button {
	keys := make([]interaction.Button, g.Keypad.Len())
	for i := range keys {
		m := solver.Move(i + 1)
		key := interaction.Button{ID: clickOn(g, interaction.VerbMove, m).ID(), Label: m.String()}
		key.Style, key.Disabled = look(m)
		key.Emoji = p.keyEmoji(g.Keypad, m)
		if key.Emoji == nil {
			key.Label += " " + g.Keypad.Key(m).String()
		}
		keys[i] = key
	}
	rows := slices.Collect(slices.Chunk(keys, 3))
	for _, row := range rows {
		tighten(row)
	}
	return rows
}

// tighten narrows the labels of a row of lettered keys that would wrap on a phone of
// 360 px: first it drops their spaces, and then their capitals.
func tighten(row []interaction.Button) {
	const room = 154
	for _, narrow := range []func(string) string{func(s string) string { return strings.ReplaceAll(s, " ", "") }, strings.ToLower} {
		pixels := 0.0
		for _, key := range row {
			for _, r := range key.Label {
				pixels += cmp.Or(labelPixels[r], digitPixels)
			}
		}
		for i := 0; pixels > room && i < len(row); i++ {
			row[i].Label = narrow(row[i].Label)
		}
	}
}

// These are the widths of characters on a button.
const digitPixels = 8

var labelPixels = map[rune]float64{' ': 3.6, 'A': 9.2, 'B': 9.2, 'C': 8.9, 'D': 10.3, 'E': 7.8, 'F': 7.4, 'G': 10.2, 'H': 10.5, 'I': 5}

// keyEmoji returns a key's picture. It is nil in the text style, and for a shape that has none, or none yet.
func (p *Printer) keyEmoji(keypad solver.Keypad, m solver.Move) *interaction.Emoji {
	name := draw.KeyName(keypad.Key(m).String())
	if id := p.look.Emojis[name]; id != "" {
		return &interaction.Emoji{Name: name, ID: id}
	}
	return nil
}

// keyName names a key where its button is not in view.
func (p *Printer) keyName(keypad solver.Keypad, m solver.Move) string {
	if emoji := p.keyEmoji(keypad, m); emoji != nil {
		return p.emoji(emoji.Name) + " " + bold(m.String())
	}
	return bold(m.String() + " " + keypad.Key(m).String())
}

func (p *Printer) tool(g game.Game, label string, style interaction.Style, verb interaction.Verb) interaction.Button {
	return p.button(label, style, clickOn(g, verb, 0))
}

// tools returns the row under the keys. Give up must come last, where its question puts Cancel.
func (p *Printer) tools(v GameView) []interaction.Button {
	return []interaction.Button{
		p.tool(v.Game, "button.undo", interaction.Blue, interaction.VerbUndo),
		p.tool(v.Game, "button.hint", interaction.Blue, interaction.VerbHint),
		p.tool(v.Game, "button.give_up", interaction.Grey, interaction.VerbGiveUp),
	}
}

// giveUpAlone is the tools of a game that has no Undo or Hint.
func (p *Printer) giveUpAlone(v GameView) []interaction.Button { return p.tools(v)[2:] }

// restartOrGiveUp returns the answers to the question that Give up asks.
func (p *Printer) restartOrGiveUp(v GameView) []interaction.Button {
	return []interaction.Button{
		p.tool(v.Game, "button.restart", interaction.Blue, interaction.VerbRestart),
		p.tool(v.Game, "button.give_up", interaction.Red, interaction.VerbConfirm),
	}
}

// onlyGiveUp is the answer in a game that has no Restart.
func (p *Printer) onlyGiveUp(v GameView) []interaction.Button { return p.restartOrGiveUp(v)[1:] }

func clickOn(g game.Game, verb interaction.Verb, move solver.Move) interaction.Click {
	return interaction.Click{Verb: verb, Target: g.ID, Move: move, Seen: g.Seen(), NextStep: len(g.Log) + 1, PostedBy: g.PostedBy}
}

// maxRows is how many rows Discord allows on a message. A menu takes one of them.
const maxRows = 5

// asking gives a message the buttons of a question about something that cannot be undone.
//
// The second tap of a double tap lands on whatever has taken the first one's place, and Discord's chat is anchored
// at the bottom. So the rows and the menu stay where they are, with every button disabled. The last button,
// which is the one that asks, becomes Cancel. The answers go on top, as far from it as they can be.
func (p *Printer) asking(m interaction.Message, cancel interaction.Click, answers ...interaction.Button) interaction.Message {
	rows := [][]interaction.Button{answers}
	if len(answers) > 2 {
		rows = rowsOf(answers)
	}
	room := maxRows - len(rows)
	if m.Select != nil {
		room--
	}
	for _, row := range m.Rows[max(0, len(m.Rows)-room):] {
		rows = append(rows, disabled(row...))
	}
	last := rows[len(rows)-1]
	last[len(last)-1] = p.button("button.cancel", interaction.Grey, cancel)
	m.Rows = rows
	return m
}

// disabled returns a row that only holds the place of some buttons.
func disabled(buttons ...interaction.Button) []interaction.Button {
	row := slices.Clone(buttons)
	for i := range row {
		row[i].Style, row[i].Disabled = interaction.Grey, true
	}
	return row
}

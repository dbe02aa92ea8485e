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

// controls returns the buttons of a game in progress, with the hinted key, if any, in green.
func (p *Printer) controls(v GameView, hinted solver.Move) [][]interaction.Button {
	keypad := v.Game.Keypad
	keys := make([]interaction.Button, keypad.Len())
	for i := range keys {
		m := solver.Move(i + 1)
		key := interaction.Button{ID: clickOn(v.Game, interaction.VerbMove, m).ID(), Label: m.String(), Style: interaction.Grey}
		if name := p.keyEmoji(keypad, m); name != "" {
			key.Emoji, key.EmojiID = name, p.look.Emojis[name]
		} else {
			key.Label += " " + keypad.Key(m).String()
		}
		if m == hinted {
			key.Style = interaction.Green
		}
		keys[i] = key
	}
	rows := slices.Collect(slices.Chunk(keys, 3))
	for _, row := range rows {
		tighten(row)
	}
	return append(rows, presenterOf(v.Game).tools(p, v))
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

// keyEmoji names a key's picture. It is empty in the text look, and for a typed shape that has none.
func (p *Printer) keyEmoji(keypad solver.Keypad, m solver.Move) string {
	if name := draw.KeyName(keypad.Key(m).String()); p.look.Emojis[name] != "" {
		return name
	}
	return ""
}

// keyName names a key where its button is not in view.
func (p *Printer) keyName(keypad solver.Keypad, m solver.Move) string {
	if name := p.keyEmoji(keypad, m); name != "" {
		return p.emoji(name) + " " + bold(m.String())
	}
	return bold(m.String() + " " + keypad.Key(m).String())
}

// tools puts Cancel where Give up was, so that a double tap loses nothing.
func (p *Printer) tools(v GameView) []interaction.Button {
	tool := func(label string, style interaction.Style, verb interaction.Verb) interaction.Button {
		return p.button(label, style, clickOn(v.Game, verb, 0))
	}
	if v.Confirming {
		return []interaction.Button{
			tool("button.restart", interaction.Blue, interaction.VerbRestart),
			tool("button.confirm", interaction.Red, interaction.VerbConfirm),
			tool("button.cancel", interaction.Grey, interaction.VerbCancel),
		}
	}
	return []interaction.Button{
		tool("button.undo", interaction.Blue, interaction.VerbUndo),
		tool("button.hint", interaction.Blue, interaction.VerbHint),
		tool("button.give_up", interaction.Grey, interaction.VerbGiveUp),
	}
}

func clickOn(g game.Game, verb interaction.Verb, move solver.Move) interaction.Click {
	return interaction.Click{Verb: verb, Target: g.ID, Move: move, Seen: g.Seen(), NextStep: len(g.Log) + 1}
}

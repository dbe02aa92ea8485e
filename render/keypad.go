package render

import (
	"slices"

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
	return append(slices.Collect(slices.Chunk(keys, 3)), presenterOf(v.Game).tools(p, v))
}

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
	return interaction.Click{Verb: verb, Target: g.ID, Move: move, Seen: g.Seen()}
}

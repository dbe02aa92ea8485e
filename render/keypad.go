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
	keys := make([]interaction.Button, 0, solver.LastMove)
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		key := interaction.Button{ID: clickOn(v.Game, interaction.VerbMove, m).ID(), Label: p.keyLabel(m), Style: interaction.Grey}
		if p.isDrawn() {
			key.Emoji = draw.KeyName(m.Letters())
			key.EmojiID = p.look.Emojis[key.Emoji]
		}
		if m == hinted {
			key.Style = interaction.Green
		}
		keys = append(keys, key)
	}
	return append(slices.Collect(slices.Chunk(keys, 3)), p.tools(v))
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
	click := interaction.Click{Verb: verb, Target: g.ID, Move: move}
	if g.Kind().Shared {
		click.Seen = g.State().Board
	}
	return click
}

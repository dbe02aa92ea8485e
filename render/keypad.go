package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// moveArrows show where each move sits. Discord rejects them without their U+FE0F.
var moveArrows = [9]string{"↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️"}

// controls returns the buttons of a game in progress.
func (p *Printer) controls(v GameView, state game.State) [][]interaction.Button {
	g := v.Game
	click := func(verb interaction.Verb, move solver.Move) interaction.Click {
		click := interaction.Click{Verb: verb, Target: g.ID, Move: move}
		if g.Kind().Shared {
			click.Seen = state.Board
		}
		return click
	}

	hint, _ := hintOf(state)
	keys := make([]interaction.Button, 0, len(moveArrows))
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		key := interaction.Button{ID: click(interaction.VerbMove, m).ID(), Label: moveName(m), Emoji: moveArrows[m-1], Style: interaction.Grey}
		if m == hint.Move {
			key.Style = interaction.Green
		}
		keys = append(keys, key)
	}
	rows := append(make([][]interaction.Button, 0, 5), keys[0:3], keys[3:6], keys[6:9])

	if v.Confirming {
		rows = append(rows, []interaction.Button{
			p.button("button.confirm", interaction.Red, click(interaction.VerbConfirm, 0)),
			p.button("button.cancel", interaction.Grey, click(interaction.VerbCancel, 0)),
		})
	} else {
		rows = append(rows, []interaction.Button{
			p.button("button.undo", interaction.Blue, click(interaction.VerbUndo, 0)),
			p.button("button.hint", interaction.Blue, click(interaction.VerbHint, 0)),
			p.button("button.restart", interaction.Grey, click(interaction.VerbRestart, 0)),
			p.button("button.give_up", interaction.Red, click(interaction.VerbGiveUp, 0)),
		})
	}

	extra := presenterOf(g).extra(p, v)
	if offersLessons(g) {
		extra = append(extra, p.learnButton())
	}
	if len(extra) > 0 {
		rows = append(rows, extra)
	}
	return rows
}

package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// ladderTitle gives the rating, and from the verdict on its change.
func (p *Printer) ladderTitle(v GameView) string {
	rating := p.Text("ladder.rating", Vars{"N": num(v.Rating.After)})
	switch v.Game.Verdict() {
	case game.Won:
		return dotted(bold(p.Text("ladder.won", nil)), rating+" (+"+num(v.Rating.After-v.Rating.Before)+")")
	case game.Lost:
		return dotted(bold(p.Text("ladder.lost", nil)), rating+" (−"+num(v.Rating.Before-v.Rating.After)+")")
	}
	return dotted(bold(p.Text("mode.ladder", nil)), rating)
}

// ladderTools has Next in place of Give up on a lost board: twelve keys leave no room for another row.
func (p *Printer) ladderTools(v GameView) []interaction.Button {
	tools := p.tools(v)
	if v.Game.Verdict() == game.Lost && !v.Confirming {
		tools[len(tools)-1] = p.afterLadder(v)[0]
	}
	return tools
}

func (p *Printer) afterLadder(GameView) []interaction.Button {
	return []interaction.Button{p.button("button.next_board", interaction.Green, interaction.Click{Verb: interaction.VerbLadder})}
}

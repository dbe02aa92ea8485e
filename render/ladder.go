package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// ladderTitle shows the player's rating. Once the board is won or lost, it shows the change too.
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

// ladderTools offers nothing that would lose an undecided board by a slip. On a lost one, Why? does the work of Hint.
func (p *Printer) ladderTools(v GameView) []interaction.Button {
	if v.Game.Verdict() == game.Undecided {
		return p.giveUpAlone(v)
	}
	return []interaction.Button{p.tools(v)[0], p.whyButton(v.Game), p.afterLadder(v)[0]}
}

func (p *Printer) ladderAnswers(v GameView) []interaction.Button {
	if v.Game.Verdict() == game.Undecided {
		return p.onlyGiveUp(v)
	}
	return p.restartOrGiveUp(v)
}

func (p *Printer) ladderQuestion(v GameView) string {
	if v.Game.Verdict() == game.Undecided {
		return p.Text("ladder.confirm", nil)
	}
	return p.Text("game.confirm", nil)
}

func (p *Printer) afterLadder(GameView) []interaction.Button {
	return []interaction.Button{p.button("button.next_board", interaction.Green, interaction.Click{Verb: interaction.VerbLadder})}
}

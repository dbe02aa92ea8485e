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

// ladderRule says what loses the board, and after that what the player can do.
func (p *Printer) ladderRule(v GameView) string {
	if v.Game.Verdict() == game.Lost {
		return p.ruleWith(v, p.Text("ladder.go_on", nil))
	}
	return p.ruleWith(v, p.Text("ladder.goal", nil))
}

// ladderStep does not advise Undo after a wrong press, because that cannot win the board back.
func (p *Printer) ladderStep(v GameView) string {
	g := v.Game
	last := len(g.Log) - 1
	if key, _ := game.Action(g.Log[last]).Move(); g.MarkAt(last) == game.MarkWasted {
		return markEmoji[game.MarkWasted] + " " + p.Text("ladder.wasted", Vars{"Key": key.String()})
	}
	return p.stepWithoutReminder(g)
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

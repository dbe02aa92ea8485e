package render

import (
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// coopFigures adds to the figures what is at stake: the run and the price of a mistake, or whom the channel is helping.
func (p *Printer) coopFigures(v GameView) string {
	run, stake := v.Game.RunNow(), ""
	switch {
	case v.Game.Asked:
		stake = p.Text("coop.asked", Vars{"Name": p.rowName(v.Asker)})
	case run.Over:
		stake = p.Text("coop.over", nil)
	case run.IsOn() && run.Saves == 0:
		stake = p.Text("coop.no_saves", nil)
	case run.IsOn():
		stake = p.Text("coop.stake", nil)
	}
	return lines(p.figures(v), p.runLine(v), stake)
}

func (p *Printer) runLine(v GameView) string {
	if !v.Game.Run.IsOn() {
		return ""
	}
	run := v.Game.RunNow()
	text := p.Text("coop.run", Vars{"Length": num(run.Length), "Best": num(v.Record.Length)})
	if run.Over {
		return text
	}
	return dotted(text, p.count("coop.saves", run.Saves, nil))
}

// whoseTurn says who may press, under the rule for a newcomer.
func (p *Printer) whoseTurn(v GameView) string {
	turn := p.Text("coop.anyone", nil)
	switch waiting, waits := v.Game.Waiting(v.Now); {
	case v.Confirming || v.ConfirmingHint:
		return ""
	case waits:
		turn = p.Text("coop.waits", Vars{"Name": p.rowName(waiting)})
	case v.Game.RunNow().IsOn() && !v.Game.CountsForRun():
		turn = p.Text("coop.needs_two", nil)
	case v.Game.TakesTurns():
		turn = p.Text("coop.turns", nil)
	}
	return lines(p.rule(v), turn)
}

func (p *Printer) coopQuestion(v GameView) string {
	if v.Game.RunNow().IsOn() {
		return lines(p.Text("game.confirm", nil), p.Text("coop.confirm", nil))
	}
	return p.Text("game.confirm", nil)
}

// coopOutcome says what the board did to the run, and who solved it.
func (p *Printer) coopOutcome(v GameView) string {
	g, effect := v.Game, ""
	switch run := g.RunNow(); {
	case g.Asked:
		effect = p.Text("coop.helped", Vars{"Name": p.name(v.Asker)})
	case run.Over:
		effect = p.Text("coop.ended", nil)
	case v.Record.Game == g.ID:
		effect = p.Text("coop.new_record", nil)
	case run.IsOn() && run.Length == g.Run.Length:
		effect = p.Text("coop.alone", nil)
	}
	if g.RunNow().Saves > g.Run.Saves {
		effect = lines(effect, p.Text("coop.save_back", nil))
	}
	return lines(p.runLine(v), effect, p.credits(v))
}

// afterCoop offers the next board, unless that would replace an answer which somebody has asked for.
func (p *Printer) afterCoop(v GameView) []interaction.Button {
	if v.Game.Asked {
		another := interaction.Click{Verb: interaction.VerbCoop, Difficulty: game.Easy, Variant: v.Game.Variant}
		return []interaction.Button{p.button("button.again", interaction.Blue, another)}
	}
	return []interaction.Button{p.tool(v.Game, "button.next_coop", interaction.Green, interaction.VerbNextBoard)}
}

// Moved replaces a shared game's message, once the game has a newer one.
func (p *Printer) Moved() interaction.Message {
	return interaction.Message{Content: p.Text("refuse.moved", nil)}
}

// practiceAnswers adds Ask the channel to the answers to Give up, where there is somebody to ask.
func (p *Printer) practiceAnswers(v GameView) []interaction.Button {
	answers := p.restartOrGiveUp(v)
	if !v.HasAudience || !v.Game.CanAsk(v.Now) {
		return answers
	}
	return slices.Insert(answers, 1, p.tool(v.Game, "button.ask", interaction.Blue, interaction.VerbAsk))
}

func (p *Printer) practiceQuestion(v GameView) string {
	if v.HasAudience && v.Game.CanAsk(v.Now) {
		return lines(p.Text("game.confirm", nil), p.Text("coop.offer", nil))
	}
	return p.Text("game.confirm", nil)
}

func (p *Printer) credits(v GameView) string {
	credits := v.Game.Credits()
	if len(credits) == 0 {
		return ""
	}
	return lines(p.Text("end.credits", nil), listUpTo(p, credits, namedInGroup, func(c game.Credit) string {
		return bold(p.rowName(c.Person)) + " " + num(c.Helpful) + "/" + num(c.Helpful+c.Wasted)
	}))
}

package render

import (
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (p *Printer) solvedCount(g game.Game) string {
	return p.Text("sprint.solved", Vars{"N": num(g.State().Cleared)})
}

// sprintFigures leaves the time to the countdown in the title, which keeps running between presses.
func (p *Printer) sprintFigures(v GameView) string {
	g := v.Game
	return p.Text("sprint.figures", Vars{"Solved": p.solvedCount(g), "Left": num(g.Keypad.Par(g.State().Board))})
}

func penalty() Vars { return Vars{"Seconds": num(game.SprintPenalty / time.Second)} }

func (p *Printer) sprintRule(v GameView) string {
	return p.ruleWith(v, p.Text("sprint.goal", penalty()))
}

func (p *Printer) sprintStep(v GameView) string {
	g := v.Game
	switch {
	case game.Action(g.Log[len(g.Log)-1]) == game.Miss:
		return markEmoji[game.MarkWasted] + " " + p.Text("sprint.wasted", penalty())
	case g.State().Board == g.Seen():
		return p.Text("sprint.cleared", nil)
	}
	return p.markedStep(g, len(g.Log)-1)
}

func (p *Printer) sprintScore(g game.Game) string {
	return dotted(bold(p.solvedCount(g)), p.Text("sprint.misses", Vars{"N": num(strings.Count(string(g.Log), string(game.Miss)))}))
}

func (p *Printer) sprintSummary(v GameView) string {
	g, over := v.Game, p.Text("sprint.over", nil)
	if g.Status(v.Now) == game.OutOfTime {
		over = p.Text("sprint.time_up", nil)
	}
	var best string
	if solved := g.State().Cleared; solved > v.BestSprint {
		best = p.Text("sprint.new_best", Vars{"N": num(solved)})
	} else if v.BestSprint > 0 {
		best = p.Text("sprint.best", Vars{"N": num(v.BestSprint)})
	}
	return lines(over, p.sprintScore(g), best)
}

func (p *Printer) sprintButton(label string, v game.Variant) interaction.Button {
	return p.button(label, interaction.Blue, interaction.Click{Verb: interaction.VerbSprint, Variant: v})
}

func (p *Printer) afterSprint(v GameView) []interaction.Button {
	share := p.button("button.share", interaction.Green, interaction.Click{Verb: interaction.VerbShare, Target: v.Game.ID})
	return []interaction.Button{share, p.sprintButton("button.again", v.Game.Variant)}
}

func (p *Printer) shareSprint(g game.Game, person game.Person) interaction.Message {
	return plain(lines(
		dotted("⏱️ "+p.Text("mode.sprint", nil), p.variantName(g.Variant)),
		p.Text("end.by", Vars{"Name": p.name(person), "Verdict": p.sprintScore(g)}),
	), p.sprintButton("button.play", g.Variant))
}

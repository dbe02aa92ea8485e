package render

import (
	"slices"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// These keep an ending within a phone's screen.
const (
	listedMarks   = 20
	listedCredits = 4
)

var markEmoji = [...]string{game.MarkCloser: "🟩", game.MarkWasted: "❌", game.MarkUndo: "↩️", game.MarkRestart: "🔄", game.MarkHint: "💡"}

// ending shows how a game went, and the ways on from it. There is always one.
func (p *Printer) ending(v GameView, status game.Status) interaction.Message {
	g, state, kind := v.Game, v.Game.State(), presenterOf(v.Game)
	_, color := p.verdict(status, state.Score-g.Par())
	head := lines(kind.title(p, v), kind.summary(p, v))
	if status != game.Solved {
		head = lines(p.lettered(state.Board), head)
	}
	if awaitsRace(v) {
		text := lines(head, p.Text("race.awaiting", Vars{"When": relative(v.Race.ClosesAt())}))
		review := p.button("button.review", interaction.Grey, interaction.Click{Verb: interaction.VerbShow, Target: g.ID})
		return card(interaction.Embed{Description: text, Color: color}, review)
	}
	text, buttons := lines(head, kind.outcome(p, v)), kind.next(p, v)
	if learn, offered := p.lessonOffer(v); offered {
		text, buttons = lines(text, p.Text("game.first", nil)), append(buttons, learn)
	}
	return card(interaction.Embed{Description: text, Color: color}, buttons...)
}

// summary gives the score and, unless that could help somebody who is still racing, the review.
func (p *Printer) summary(v GameView) string {
	g, score := v.Game, v.Game.State().Score
	verdict, _ := p.verdict(g.Status(v.Now), score-g.Par())
	text := lines(dotted(p.par(g.Par()), p.score(score)), bold(verdict))
	if awaitsRace(v) {
		return text
	}
	return lines(text, p.review(g))
}

// awaitsRace reports whether a review could still reach somebody who is racing.
func awaitsRace(v GameView) bool { return v.Race != nil && v.Race.Phase(v.Now) != game.Closed }

func (p *Printer) verdict(status game.Status, over int) (string, int) {
	switch {
	case status == game.GaveUp:
		return p.Text("end.gave_up", nil), grey
	case status == game.OutOfSteps:
		return p.Text("end.out_of_steps", Vars{"Limit": num(game.MaxSteps)}), grey
	case status == game.OutOfTime:
		return p.Text("end.out_of_time", nil), grey
	case over == 0:
		return p.Text("end.at_par", nil), gold
	}
	return p.Text("end.over_par", Vars{"Over": num(over)}), green
}

func (p *Printer) review(g game.Game) string {
	marks := g.Marks()
	var wasted []solver.Move
	for i, mark := range marks {
		if move, _ := game.Action(g.Log[i]).Move(); mark == game.MarkWasted {
			wasted = append(wasted, move)
		}
	}
	var waste string
	if len(wasted) > 0 {
		slices.Sort(wasted)
		waste = p.Text("end.wasted", Vars{"Presses": code(listOf(p, slices.Compact(wasted)))})
	}
	return lines(trail(marks), waste, p.keysLine(g.Keypad), p.Text("end.shortest", Vars{"Moves": p.judgeLine(g.Keypad, g.Start)}))
}

// trail shows the marks, without the middle of a long game.
func trail(marks []game.Mark) string {
	if len(marks) > listedMarks {
		return trail(marks[:listedMarks/2-1]) + " … " + trail(marks[len(marks)-listedMarks/2:])
	}
	var out strings.Builder
	for _, mark := range marks {
		out.WriteString(markEmoji[mark])
	}
	return out.String()
}

func (p *Printer) credits(v GameView) string {
	return listUpTo(p, v.Game.Credits(), listedCredits, "\n", func(c game.Credit) string {
		return p.Text("end.credit", Vars{"Name": p.rowName(c.Person), "Helpful": num(c.Helpful), "Wasted": num(c.Wasted)})
	})
}

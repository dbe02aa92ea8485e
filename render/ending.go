package render

import (
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

const (
	listedWastedPresses = 10
	listedCredits       = 20
)

// ending returns the text and colour of a game that is over.
func (p *Printer) ending(v GameView, state game.State, status game.Status) (string, int) {
	g := v.Game
	verdict, color := p.verdict(status, state.Score-g.Start.Par())
	head := lines(hoursGrid(state.Board), dotted(bold(p.par(g.Start.Par())), bold(p.score(state.Score))), verdict)
	if awaitsRace(v) {
		return paragraphs(head, p.Text("race.awaiting", Vars{"When": relative(v.Race.ClosesAt())})), color
	}
	return paragraphs(head, p.review(g), presenterOf(g).outcome(p, v)), color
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
	var steps []int
	for i, mark := range marks {
		if mark == game.MarkWasted {
			steps = append(steps, i)
		}
	}
	var wasted string
	if len(steps) > 0 {
		wasted = p.Text("end.wasted", Vars{"Presses": listUpTo(p, steps, listedWastedPresses, p.Text("common.comma", nil), func(i int) string {
			move, _ := game.Action(g.Log[i]).Move()
			return p.Text("end.wasted_press", Vars{"Move": move.String(), "Step": num(i + 1)})
		})})
	} else if slices.Contains(marks, game.MarkCloser) {
		wasted = p.Text("end.none_wasted", nil)
	}
	return lines(trail(marks), wasted, p.Text("end.shortest", Vars{"Moves": p.judgeLine(g.Start)}))
}

func (p *Printer) credits(v GameView) string {
	return listUpTo(p, v.Game.Credits(), listedCredits, "\n", func(c game.Credit) string {
		return p.Text("end.credit", Vars{"Name": p.name(c.Person), "Helpful": num(c.Helpful), "Wasted": num(c.Wasted)})
	})
}

// afterButtons are the ways on from a game that is over. There is always one.
func (p *Printer) afterButtons(v GameView) []interaction.Button {
	g := v.Game
	buttons := presenterOf(g).next(p, v)
	if awaitsRace(v) {
		buttons = []interaction.Button{p.button("button.review", interaction.Grey, interaction.Click{Verb: interaction.VerbShow, Target: g.ID})}
	}
	if offersLessons(g) {
		buttons = append(buttons, p.learnButton())
	}
	return buttons
}

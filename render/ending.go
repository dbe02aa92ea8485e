package render

import (
	"cmp"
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
	var outcome string
	switch g.Mode {
	case game.Daily:
		outcome = p.dailyOutcome(v)
	case game.Coop:
		outcome = p.credits(g)
	case game.Racing:
		outcome = p.racePlace(v)
	case game.Lesson:
		if g.Lesson == game.LessonCount && status == game.Solved {
			outcome = p.Text("lesson.graduated", nil)
		}
	}
	return paragraphs(head, p.review(g), outcome), color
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

func (p *Printer) dailyOutcome(v GameView) string {
	earned := p.Text("daily.late", nil)
	if result, ranked := v.Game.Result(); ranked {
		earned = dotted(p.count("common.points", result.Points(), nil), p.streak(v.Player.Standing(v.Now)))
	}
	next := p.Text("daily.next", Vars{"When": relative(v.Player.NextPuzzleAt(v.Now))})
	if hasNewerPuzzle(v) {
		next = p.Text("daily.ready", nil)
	}
	return lines(earned, p.pendingDaily(v), next)
}

func hasNewerPuzzle(v GameView) bool { return v.Player.Today(v.Now) > v.Game.Puzzle }

func (p *Printer) streak(s game.Summary) string {
	text := p.Text("daily.streak", Vars{"N": num(s.Streak)})
	if s.Freezes > 0 {
		return dotted(text, p.count("daily.freezes", s.Freezes, nil))
	}
	return text
}

func (p *Printer) credits(g game.Game) string {
	return listUpTo(p, g.Credits(), listedCredits, "\n", func(c game.Credit) string {
		return p.Text("end.credit", Vars{"Name": p.name(c.Person), "Helpful": num(c.Helpful), "Wasted": num(c.Wasted)})
	})
}

func (p *Printer) racePlace(v GameView) string {
	for _, placing := range v.Race.Standings(v.Now) {
		if placing.ID == v.Game.Owner && placing.Rank > 0 {
			return p.Text("race.place", Vars{"Rank": num(placing.Rank), "Racers": num(len(v.Race.Racers))})
		}
	}
	return ""
}

// afterButtons are the ways on from a game that is over. There is always one.
func (p *Printer) afterButtons(v GameView) []interaction.Button {
	g := v.Game
	again := interaction.Press{Verb: interaction.VerbPlay, Difficulty: cmp.Or(g.Difficulty, game.Easy)}
	var buttons []interaction.Button
	switch {
	case awaitsRace(v):
		buttons = append(buttons, p.button("button.review", interaction.Grey, interaction.Press{Verb: interaction.VerbShow, Target: g.ID}))
	case g.Mode == game.Daily:
		if _, ranked := g.Result(); ranked {
			buttons = append(buttons, p.button("button.share", interaction.Green, interaction.Press{Verb: interaction.VerbShare, Target: g.ID}))
		}
		if hasNewerPuzzle(v) {
			buttons = append(buttons, p.dailyButton())
		}
		buttons = append(buttons, p.button("button.stats", interaction.Grey, interaction.Press{Verb: interaction.VerbStats}), p.practiceButton())
	case g.Mode == game.Lesson:
		buttons = p.afterLesson(g.Lesson)
	default:
		if g.Mode == game.Coop {
			again.Verb = interaction.VerbCoop
		}
		buttons = append(buttons, p.button("button.again", interaction.Blue, again))
	}
	if offersLessons(g) {
		buttons = append(buttons, p.learnButton())
	}
	return buttons
}

// Share shows a ranked result in public, without its board or any move.
func (p *Printer) Share(g game.Game, person game.Person) interaction.Message {
	result, _ := g.Result()
	verdict, _ := p.verdict(g.State().Status, result.Score-result.Par)
	m := note(lines(
		dotted(p.puzzleName(g.Puzzle), p.par(result.Par), p.score(result.Score)),
		trail(g.Marks()),
		p.Text("step.by", Vars{"Name": p.name(person), "Step": verdict}),
	), p.dailyButton())
	m.Private = false
	return m
}

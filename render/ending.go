package render

import (
	"slices"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// listedMarks keeps an ending within a phone's screen.
const listedMarks = 20

var markEmoji = [...]string{game.MarkCloser: "🟩", game.MarkWasted: "❌", game.MarkUndo: "↩️", game.MarkRestart: "🔄", game.MarkHint: "💡", game.MarkMending: "🔧"}

// ending shows how a game went, with at least one button for what to do next.
func (p *Printer) ending(v GameView, status game.Status) interaction.Message {
	g, state, kind := v.Game, v.Game.State(), presenterOf(v.Game)
	_, color := p.verdict(status, state.Score-g.Par())
	text := lines(kind.title(p, v), kind.summary(p, v))
	if status != game.Solved {
		text = lines(p.lettered(state.Board), text)
	}
	if awaitsRace(v) {
		text = lines(text, p.awaiting(v))
		review := p.button("button.review", interaction.Grey, interaction.Click{Verb: interaction.VerbShow, Target: g.ID})
		return p.card(p.faces(state.Board), interaction.Embed{Description: text, Color: color}, review, p.whyButton(g))
	}
	text, buttons := lines(text, kind.outcome(p, v)), slices.Concat(kind.next(p, v), p.waysBack(v))
	if v.HasAudience && g.CanChallenge(v.Now) {
		buttons = append(buttons, p.tool(g, "mode.challenge", interaction.Green, interaction.VerbChallenge))
	}
	if learn, offer := p.lessonOffer(v); offer != "" {
		text, buttons = lines(text, offer), append(buttons, learn)
	}
	m := p.card(p.faces(state.Board), interaction.Embed{Description: text, Color: color}, buttons...)
	if g.Kind().TimedByPresses || g.Kind().Shared { // The keys stay in place, so that a late tap cannot land on another button.
		keys := p.keyRows(g, func(solver.Move) (interaction.Style, bool) { return interaction.Grey, true })
		m.Rows = append(keys, m.Rows...)
		m.Rows = m.Rows[max(0, len(m.Rows)-maxRows):]
	}
	return m
}

// waysBack returns the Why? button, and Retry if a player's own result could be improved. Why? itself always offers Retry.
func (p *Printer) waysBack(v GameView) []interaction.Button {
	g := v.Game
	result, _ := g.Result()
	if g.Kind().Shared || result.Crown() || g.Kind().Series || g.Lesson != 0 {
		return []interaction.Button{p.whyButton(g)}
	}
	return []interaction.Button{p.whyButton(g), p.retryButton(g)}
}

// summary gives the result. A player who did not solve the board is told the solution, unless that could reach somebody who is still racing.
func (p *Printer) summary(v GameView) string {
	g, status := v.Game, v.Game.Status(v.Now)
	verdict, _ := p.verdict(status, g.State().Score-g.Par())
	text := lines(p.parAndScore(g), bold(verdict))
	switch {
	case awaitsRace(v):
		return text
	case status == game.Solved:
		return lines(text, trail(g.Marks()))
	}
	return lines(text, trail(g.Marks()), p.shortestIs(g.Keypad, g.Start, g.OwnSolution()))
}

// parAndScore leaves out the score of an unsolved game, where a low one would look good. A solved daily puzzle or race has its time too.
func (p *Printer) parAndScore(g game.Game) string {
	if g.State().Status != game.Solved {
		return p.par(g.Par())
	}
	var taken string
	if seconds, timed := g.DailyTime(); timed {
		taken = p.Text("common.time", Vars{"Time": timeOf(1, game.LongestTime-seconds)})
	}
	if g.Race != 0 {
		taken = p.Text("common.time", Vars{"Time": raceTime(g.TimeTaken())})
	}
	return dotted(p.par(g.Par()), p.score(g.State().Score), taken)
}

func (p *Printer) shortest(keypad solver.Keypad, b solver.Board) string {
	solution, _ := keypad.Solve(b)
	return p.shortestIs(keypad, b, solution)
}

// shortestIs lists the keys of a shortest solution, and says so if another is as short.
func (p *Printer) shortestIs(keypad solver.Keypad, b solver.Board, solution solver.Solution) string {
	id := "end.shortest"
	if keypad.HasSeveral(b) {
		id = "end.one_of_shortest"
	}
	return p.Text(id, Vars{"Keys": p.keyList(solution.Moves())})
}

// awaitsRace reports whether the game's race is still open, so that showing the solution could help another racer.
func awaitsRace(v GameView) bool { return v.Race != nil && v.Race.HidesSolution(v.Game, v.Now) }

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

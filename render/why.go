package render

import (
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// Why shows one page of the reasoning that solves a game's board. Page 0 shows the starting board and sums the
// game up, each page after it has one step, and the last shows the solved board. Out of range means the nearest.
func (p *Printer) Why(g game.Game, page int) interaction.Message {
	review := g.Review()
	last := len(review.Stops) + 1
	page = min(max(page, 0), last)

	var stop solver.Stop // The zero Stop is the solved board.
	var text string
	title := bold(p.Text("button.why", nil))
	switch page {
	case 0:
		stop.Board, text = review.Board, p.overview(g, review)
	case last:
		if text = p.count("why.solved", review.Par(), nil); !g.Keypad.IsClassic() {
			text = lines(text, p.Text("why.keys", Vars{"Letters": code(g.Keypad.String())}))
		}
	default:
		stop = review.Stops[page-1]
		title = dotted(title, p.Text("why.step", Vars{"Number": num(page), "Count": num(len(review.Stops))}))
		text = p.reviewedStep(positionIn(g, stop.Board), stop.Step)
	}
	if review.FirstWrong != 0 && page == review.WrongStop()+1 {
		text = lines(text, markEmoji[game.MarkWasted]+" "+p.mistake(review))
	}
	if g.HasTable() && page != last {
		text = lines(text, keyTable(g.Keypad, stop.Crossed))
	}

	m := p.card(p.faces(stop.Board), interaction.Embed{Description: lines(p.lettered(stop.Board), title, text), Color: blue})
	m.Rows, m.Private = append(p.keyRows(g, func(key solver.Move) (interaction.Style, bool) { return keyStyleIn(stop, key), true }), p.whyTools(g, page, last)), true
	if p.isDrawn() {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Why(g, page) }
	}
	return m
}

func (p *Printer) overview(g game.Game, review game.Review) string {
	text := p.shortestIs(review.Keypad, review.Board, review.Solution)
	switch {
	case g.Kind().Series && strings.Contains(string(g.Log), string(game.Miss)):
		text = lines(p.Text("why.sprint_wrong", nil), text)
	case g.Kind().Series:
		text = lines(p.Text("why.sprint_last", nil), text)
	case review.FirstWrong != 0:
		text = lines(text, p.Text("why.wrong_keys", Vars{"Keys": p.keyList(review.Wrong.Keys())}))
	}
	return lines(text, p.Text("why.start", nil))
}

// reviewedStep adds what a hint leaves to the player: how many presses it takes, and why a clock at 12 must stay there.
func (p *Printer) reviewedStep(at position, s solver.Step) string {
	text := p.argument(at, s, false)
	if s.Kind == solver.AtTwelve {
		return lines(text, p.Text("why.no_lap", nil))
	}
	if s.Kind > solver.ThreeClocks || s.Presses == 0 {
		return text
	}
	var takes, crossing string
	if s.Kind != solver.ThreeClocks { // Its own sentence has the number.
		takes = p.count("why.takes", s.Presses, nil)
	}
	if at.canCross {
		crossing = p.Text("why.then_cross", nil)
	}
	return lines(text, joinPresent(" ", []string{takes, crossing}))
}

func (p *Printer) mistake(review game.Review) string {
	vars := Vars{"Key": review.FirstWrong.String(), "Press": num(review.Press)}
	switch needed := review.Solution.Presses(review.FirstWrong); {
	case review.OtherRoute:
		return p.Text("why.other_route", vars)
	case needed > 0:
		return p.count("why.too_often", needed, vars)
	case review.WrongStop() == len(review.Stops):
		return p.Text("why.never_used", vars)
	}
	return p.Text("why.not_needed", vars)
}

func keyStyleIn(stop solver.Stop, key solver.Move) interaction.Style {
	switch {
	case !stop.Keys.Has(key):
		return interaction.Grey
	case stop.Presses > 0:
		return interaction.Green
	}
	return interaction.Red
}

func (p *Printer) whyTools(g game.Game, page, last int) []interaction.Button {
	turn := func(label string, style interaction.Style, to int) interaction.Button {
		button := p.button(label, style, interaction.Click{Verb: interaction.VerbWhyPage, Target: g.ID, Page: min(max(to, 0), last)})
		button.Disabled = to < 0 || to > last
		return button
	}
	return []interaction.Button{turn("button.back", interaction.Grey, page-1), turn("button.next", interaction.Blue, page+1), p.retryButton(g)}
}

func (p *Printer) whyButton(g game.Game) interaction.Button {
	return p.button("button.why", interaction.Grey, interaction.Click{Verb: interaction.VerbWhy, Target: g.ID})
}

func (p *Printer) retryButton(g game.Game) interaction.Button {
	return p.button("button.retry", interaction.Grey, interaction.Click{Verb: interaction.VerbRetry, Target: g.ID})
}

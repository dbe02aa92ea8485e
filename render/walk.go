package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// A walk leads from a board to its solution, page by page. The first page sums up, and the last shows the solved board.
type walk struct {
	deal  game.Deal
	title string // the id of a message
	pages []walkPage
	turn  interaction.Click  // shows any page, once it has that page's number
	play  interaction.Button // starts a game on the board
}

// A walkPage shows the board of its stop, which is the solved board for the zero Stop, and colours the stop's keys.
type walkPage struct {
	solver.Stop
	text string
}

// pagesOf gives each stop a page.
func (p *Printer) pagesOf(at position, stops []solver.Stop) []walkPage {
	pages := make([]walkPage, len(stops))
	for i, stop := range stops {
		at.board = stop.Board
		pages[i] = walkPage{stop, p.reviewedStep(at, stop.Step)}
	}
	return pages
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

// showWalk shows one page of a walk, from 0. Out of range means the nearest.
func (p *Printer) showWalk(w walk, number int) interaction.Message {
	last := len(w.pages) - 1
	number = min(max(number, 0), last)
	page := w.pages[number]
	title := bold(p.Text(w.title, nil))
	if 0 < number && number < last {
		title = dotted(title, p.Text("why.step", Vars{"Number": num(number), "Count": num(last - 1)}))
	}
	text := lines(p.lettered(page.Board), title, page.text)
	if w.deal.HasTable() && number != last {
		text = lines(text, keyTable(w.deal.Keypad, page.Crossed))
	} else if page.Crossed != 0 {
		text = lines(text, p.Text("why.finished", Vars{"Keys": p.keyList(page.Crossed.Keys())}))
	}
	turn := func(label string, style interaction.Style, to int) interaction.Button {
		w.turn.Page = min(max(to, 0), last)
		button := p.button(label, style, w.turn)
		button.Disabled = to != w.turn.Page
		return button
	}
	tools := []interaction.Button{turn("button.back", interaction.Grey, number-1), turn("button.next", interaction.Blue, number+1), w.play}
	m := p.card(p.faces(page.Board), interaction.Embed{Description: text, Color: blue})
	m.Rows = p.keyRows(game.Game{Keypad: w.deal.Keypad}, func(key solver.Move) (interaction.Style, bool) { return keyStyleIn(page.Stop, key), true })
	m.Rows = append(m.Rows, tools)
	return private(m)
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

package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// methods holds the name of each method, and its pages before the solved board.
var methods = [game.MethodCount]struct {
	name  string
	pages func(*Printer, game.Deal) []walkPage
}{
	game.ByEasiestSteps: {"method.easiest", (*Printer).easiestPages},
	game.ByCounting:     {"method.counting", (*Printer).countingPages},
	game.ByCases:        {"method.cases", (*Printer).casePages},
	game.ByEquations:    {"method.equations", (*Printer).equationPages},
}

// Explain shows one page of a method, worked through for a board that has a solution. Only the Classic keys have a choice of methods.
func (p *Printer) Explain(deal game.Deal, method game.Method, page int) interaction.Message {
	if !deal.Keypad.IsClassic() {
		method = game.ByEasiestSteps
	}
	end := walkPage{text: lines(p.count("why.solved", deal.Par(), nil), p.Text("solve.moves", Vars{"Moves": p.judgeLine(deal.Keypad, deal.Board)}))}
	pages := append(methods[method].pages(p, deal), end)
	turn := interaction.Click{Verb: interaction.VerbExplainPage, Query: game.Query{Deal: deal}, Method: method}
	m := p.showWalk(walk{deal: deal, title: methods[method].name, pages: pages, turn: turn, play: p.playItButton(deal)}, page)
	if method == game.ByEquations { // The equations name the keys, and need their room.
		m.Rows = m.Rows[len(m.Rows)-1:]
	}
	if deal.Keypad.IsClassic() {
		m.Select = &interaction.Select{CustomID: interaction.ButtonMenu, Placeholder: p.Text("method.choose", nil)}
		for other := range game.MethodCount {
			if turn.Method = other; other != method {
				m.Select.Options = append(m.Select.Options, interaction.Item{Value: turn.ID(), Label: p.Text(methods[other].name, nil)})
			}
		}
	}
	if p.isDrawn() {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Explain(deal, method, page) }
	}
	return m
}

// firstPage shows the starting board. It does not give the answer, which a student may want to find for themselves.
func (p *Printer) firstPage(deal game.Deal, text string) []walkPage {
	return []walkPage{{solver.Stop{Board: deal.Board}, text}}
}

func (p *Printer) easiestPages(deal game.Deal) []walkPage {
	solution, _ := deal.Keypad.Solve(deal.Board)
	stops := deal.Keypad.Walk(deal.Board, solution, solver.Easiest, 0)
	intro := lines(p.count("method.easiest_intro", deal.Par(), nil), p.Text("why.start", nil))
	return append(p.firstPage(deal, intro), p.pagesOf(position{keypad: deal.Keypad}, stops)...)
}

func (p *Printer) countingPages(deal game.Deal) []walkPage {
	return append(p.firstPage(deal, p.Text("method.counting_intro", nil)), p.pagesOf(position{}, solver.Counting(deal.Board))...)
}

// casePages shows the first case that fails, and then follows the one that works.
func (p *Printer) casePages(deal game.Deal) []walkPage {
	right := solver.TryCase(deal.Board, solver.RightCase(deal.Board))
	wrong := solver.TryCase(deal.Board, 0)
	if wrong.End == solver.Solved {
		wrong = solver.TryCase(deal.Board, 1)
	}
	moves := cmp.Or(wrong.Presses.String(), p.Text("counting.none", nil))
	failed := Vars{"Tried": p.triedPresses(wrong), "Moves": code(moves), "Clocks": p.andList(letters(wrong.End.NotAtTwelve()))}
	tried := solver.Step{Keys: solver.SetOf(right.Presses.Moves()...) & solver.TriedKeys, Presses: 1}
	pages := append(p.firstPage(deal, p.Text("method.cases_intro", nil)),
		walkPage{solver.Stop{Board: wrong.End}, p.Text("method.case_fails", failed)},
		walkPage{solver.Stop{Board: deal.Board, Step: tried}, p.Text("method.case_works", Vars{"Tried": p.triedPresses(right)})})
	return append(pages, p.pagesOf(position{}, right.Forced)...)
}

func (p *Printer) triedPresses(c solver.Case) string {
	var counts []string
	for _, key := range solver.TriedKeys.Keys() {
		counts = append(counts, num(c.Presses.Presses(key)))
	}
	return p.andList(counts)
}

// equationPages shows an equation for each clock, and then finds each key's presses with a row of the inverse matrix.
func (p *Printer) equationPages(deal game.Deal) []walkPage {
	var equations []string
	for c := range solver.ClockCount {
		var unknowns []string
		for key := solver.FirstMove; key <= solver.LastMove; key++ {
			if deal.Keypad.Key(key).Turns(c) {
				unknowns = append(unknowns, "x"+key.String())
			}
		}
		equations = append(equations, fmt.Sprintf("%s: %-14s ≡ %d", c, strings.Join(unknowns, "+"), deal.Board.Needs(1<<c)))
	}
	pages := p.firstPage(deal, lines(p.Text("method.equations_intro", nil), codeBlock(lines(equations...))))
	for key := solver.FirstMove; key <= solver.LastMove; key++ {
		pages = append(pages, p.equationPage(deal.Board, key))
	}
	return pages
}

func (p *Printer) equationPage(b solver.Board, key solver.Move) walkPage {
	clocks, needs, weights, products, sum := " ", " ", "×", "=", 0
	for c, weight := range solver.Weights(key) {
		turns := b.Needs(1 << c)
		clocks += " " + solver.Clock(c).String()
		needs += " " + num(turns)
		weights += " " + num(weight)
		products += " " + num(turns*weight)
		sum += turns * weight
	}
	vars := Vars{"Key": key.String(), "Sum": num(sum), "Rest": num(sum % 4), "Presses": p.count("common.presses", sum%4, nil)}
	text := lines(p.Text("method.multiply", vars), codeBlock(lines(clocks, needs, weights, products)), p.Text("method.remainder", vars))
	return walkPage{solver.Stop{Board: b}, text}
}

// Explanation shows in one text how a board's shortest solution is reached, with a line for each step. It is empty if there is none.
func (p *Printer) Explanation(keypad solver.Keypad, b solver.Board) string {
	if keypad.IsClassic() {
		return p.explainCounting(b)
	}
	solution, solvable := keypad.Solve(b)
	if !solvable {
		return ""
	}
	stops := keypad.Walk(b, solution, solver.Easiest, 0)
	var rows []string
	for _, stop := range stops {
		rows = append(rows, p.explainStep(position{keypad: keypad, board: stop.Board}, stop.Step))
	}
	if later := slices.IndexFunc(stops, func(s solver.Stop) bool { return s.Board != b }); later >= 0 {
		rows = slices.Insert(rows, later, p.Text("explain.later", nil))
	}
	return lines(rows...)
}

func (p *Printer) explainStep(at position, s solver.Step) string {
	if s.Kind == solver.ThreeClocks && s.Presses > 0 {
		return p.turnsCompared(at, s)
	}
	id, isShort := map[solver.Kind]string{solver.OneClock: "explain.one", solver.TwoClocks: "explain.two", solver.LastPress: "explain.last"}[s.Kind]
	if isShort && s.Presses > 0 {
		return p.Text(id, p.stepVars(at, s))
	}
	return p.argument(at, s, true)
}

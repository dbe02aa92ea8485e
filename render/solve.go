package render

import (
	"slices"

	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// boardCard shows a board that was typed, how it was read, and something about it.
func (p *Printer) boardCard(b solver.Board, notation solver.Notation, title, text string) interaction.Message {
	m := card(interaction.Embed{
		Title:       title,
		Description: lines(p.lettered(b), text),
		Color:       blue,
		Footer:      interaction.Footer{Text: p.Text("read_as."+notation.String(), nil)},
	})
	m.Content = p.faces(b)
	return m
}

// A SolveView is a board to solve, and how to show the answer.
type SolveView struct {
	Board    solver.Board
	Notation solver.Notation
	Steps    bool // walk through the boards on the way
	Withheld bool // it is private because the board is a current daily
}

// Solution shows the shortest solution.
func (p *Printer) Solution(v SolveView) interaction.Message {
	text := lines(bold(p.par(v.Board.Par())), p.Text("solve.moves", Vars{"Moves": p.judgeLine(v.Board)}))
	if v.Withheld {
		text = paragraphs(text, p.Text("solve.withheld", nil))
	}
	m := p.boardCard(v.Board, v.Notation, p.Text("solve.title", nil), text)
	if !v.Steps || v.Board == solver.Solved {
		return m
	}
	return p.withSteps(m, v.Board)
}

// Check judges a list of moves.
func (p *Printer) Check(b solver.Board, notation solver.Notation, moves []solver.Move) interaction.Message {
	end := b.Apply(moves...)
	expected := lines(bold(p.par(b.Par())), p.Text("check.expected", Vars{"Moves": p.judgeLine(b)}))
	if end != solver.Solved {
		verdict := lines(p.count("check.unsolved", end.Par(), nil), hoursGrid(end))
		return private(p.boardCard(b, notation, p.Text("check.title", nil), lines(verdict, expected)))
	}
	length, order := p.Text("check.shortest", nil), p.Text("check.ascending", nil)
	if len(moves) > b.Par() {
		length = p.Text("check.longer", Vars{"Count": num(len(moves)), "Par": num(b.Par())})
	}
	if !slices.IsSorted(moves) {
		order = p.Text("check.unordered", nil)
	}
	verdict := lines(p.Text("check.solves", nil), length, order)
	return private(p.boardCard(b, notation, p.Text("check.title", nil), paragraphs(verdict, expected)))
}

package render

import (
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
	Keypad   solver.Keypad
	Notation solver.Notation
	Steps    bool // walk through the boards on the way
	Explain  bool // show how the answer is reached
	Withheld bool // it is private because the board is a current daily or in an open race
}

// Solution shows the shortest solution.
func (p *Printer) Solution(v SolveView) interaction.Message {
	text := p.answer("solve.moves", v.Keypad, v.Board)
	if v.Explain {
		text = lines(text, p.Explanation(v.Keypad, v.Board))
	}
	if v.Withheld {
		text = paragraphs(text, p.Text("solve.withheld", nil))
	}
	m := p.boardCard(v.Board, v.Notation, p.Text("solve.title", nil), text)
	if !v.Steps || v.Keypad.Par(v.Board) <= 0 {
		return m
	}
	return p.withSteps(m, v.Keypad, v.Board)
}

// answer gives the keys, the par, and the solution in a message.
func (p *Printer) answer(id string, keypad solver.Keypad, b solver.Board) string {
	var par string
	if n := keypad.Par(b); n >= 0 {
		par = bold(p.par(n))
	}
	return lines(p.keysLine(keypad), par, p.Text(id, Vars{"Moves": p.judgeLine(keypad, b)}))
}

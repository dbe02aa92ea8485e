package render

import (
	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// boardCard shows a board that was typed, how it was read, and something about it.
func (p *Printer) boardCard(b solver.Board, notation solver.Notation, title, text string) interaction.Message {
	return p.card(p.faces(b), interaction.Embed{
		Title:       title,
		Description: lines(p.lettered(b), text),
		Color:       blue,
		Footer:      interaction.Footer{Text: p.Text("read_as."+notation.String(), nil)},
	})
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
	var steps []draw.Step
	if v.Steps {
		steps = stepsOf(v.Keypad, v.Board)
	}
	if len(steps) > 0 && !p.look.Files {
		text, steps = lines(text, stepsTable(steps)), nil
	}
	m := p.boardCard(v.Board, v.Notation, p.Text("solve.title", nil), text)
	if len(steps) > 0 {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Solution(v) }
		return withPicture(m, "steps.png", p.describeSteps(steps), draw.PNG(draw.Steps(v.Board, steps)))
	}
	return m
}

// answer gives the keys, the par, and the solution in a message.
func (p *Printer) answer(id string, keypad solver.Keypad, b solver.Board) string {
	var par string
	if n := keypad.Par(b); n >= 0 {
		par = bold(p.par(n))
	}
	return lines(p.keysLine(keypad), par, p.Text(id, Vars{"Moves": p.judgeLine(keypad, b)}))
}

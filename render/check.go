package render

import (
	"slices"
	"strings"

	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// Check judges a list of moves.
func (p *Printer) Check(keypad solver.Keypad, b solver.Board, notation solver.Notation, moves []solver.Move) interaction.Message {
	text := paragraphs(lines(p.movesRead(moves), p.judgement(keypad, b, moves)), p.answer("check.expected", keypad, b))
	return private(p.boardCard(b, notation, p.Text("check.title", nil), text))
}

// movesRead shows the moves as the bot read them, so that the player can spot a misreading.
// It cuts only a list that is longer than any shortest solution.
func (p *Printer) movesRead(moves []solver.Move) string {
	const maxShown = 40
	if len(moves) == 0 {
		return ""
	}
	var shown []string
	for _, m := range moves[:min(len(moves), maxShown)] {
		shown = append(shown, m.String())
	}
	if len(moves) > maxShown {
		shown = append(shown, "…")
	}
	return p.Text("check.read", Vars{"Moves": code(strings.Join(shown, " "))})
}

func (p *Printer) judgement(keypad solver.Keypad, b solver.Board, moves []solver.Move) string {
	switch end := keypad.Apply(b, moves...); {
	case keypad.Par(b) < 0:
		return p.Text("check.impossible", nil)
	case end != solver.Solved:
		return lines(p.count("check.unsolved", keypad.Par(end), nil), hoursGrid(end))
	}
	length, order := p.Text("check.shortest", nil), p.Text("check.ascending", nil)
	if par := keypad.Par(b); len(moves) > par {
		length = p.Text("check.longer", Vars{"Count": num(len(moves)), "Par": num(par)})
	}
	if !slices.IsSorted(moves) {
		order = p.Text("check.unordered", nil)
	}
	return lines(p.Text("check.solves", nil), length, order)
}

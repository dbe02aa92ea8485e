package render

import (
	"strings"

	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// HintOn names one needed move of a board, with its reason, or says that there is none.
func (p *Printer) HintOn(keypad solver.Keypad, b solver.Board, notation solver.Notation) interaction.Message {
	if keypad.Par(b) <= 0 {
		return private(p.Solution(SolveView{Board: b, Keypad: keypad, Notation: notation}))
	}
	move, reason := p.hint(keypad, b)
	return private(p.boardCard(b, notation, p.Text("hint.title", nil), lines(p.keysLine(keypad), p.keyName(keypad, move), reason)))
}

// hint returns a needed move of a board that has one, and the easiest reason for it.
func (p *Printer) hint(keypad solver.Keypad, b solver.Board) (solver.Move, string) {
	if keypad.IsClassic() {
		if r, found := keypad.Simple(b); found {
			return r.Move, "💡 " + p.simpleReason(r)
		}
		step, _ := solver.Hint(b)
		return step.Move, "💡 " + p.methodReason(step)
	}
	advice, _ := keypad.Hint(b)
	if keypad.Len() > int(solver.LastMove) {
		advice = shortened(advice)
	}
	if takesTrust := len(advice.Chain) == 0 || len(advice.Trusted) > 0; takesTrust {
		if r, found := keypad.Simple(b); found {
			return r.Move, "💡 " + p.simpleReason(r)
		}
	}
	return advice.Move, "💡 " + p.chainReason(advice)
}

func (p *Printer) simpleReason(r solver.Reason) string {
	vars := Vars{"Move": r.Move.String(), "Clock": r.Clock.String(), "Other": r.Other.String()}
	conclusion := p.Text("hint.only", vars)
	if r.Compares {
		conclusion = p.Text("hint.compare", vars)
	}
	if len(r.Out) == 0 {
		return conclusion
	}
	return lines(p.count("hint.out", len(r.AtTwelve), Vars{"Clocks": listOf(p, r.AtTwelve), "Moves": listOf(p, r.Out)}), conclusion)
}

// methodReason puts a step of the method into words, in its board's own numbers.
func (p *Printer) methodReason(step solver.Step) string {
	move, times := step.Move.String(), p.count("hint.times", step.Presses, nil)
	clock, hour := step.Clock.String(), num(step.Board.Hour(step.Clock))
	switch step.Stage {
	case solver.Edge:
		return p.Text("hint.edge", Vars{
			"Move": move, "Times": times, "Sum": num(step.Sum), "Remainder": num(step.Presses),
			"Letters": edgeSum(step, solver.Clock.String),
			"Numbers": edgeSum(step, func(c solver.Clock) string { return num(step.Board.Turns(c)) }),
		})
	case solver.Corner:
		return p.Text("hint.corner", Vars{"Move": move, "Times": times, "Clock": clock, "Hour": hour})
	default:
		return p.Text("hint.centre", Vars{"Move": move, "Times": times, "Hour": hour})
	}
}

// edgeSum writes an edge's sum, as "A+B+C+D+E+F + 2×(G+I)".
func edgeSum(step solver.Step, term func(solver.Clock) string) string {
	near := make([]string, len(step.Near))
	for i, c := range step.Near {
		near[i] = term(c)
	}
	return strings.Join(near, "+") + " + 2×(" + term(step.Far[0]) + "+" + term(step.Far[1]) + ")"
}

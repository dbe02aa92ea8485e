package render

import (
	"slices"

	"clocksbot/solver"
)

// Explanation shows how a board's shortest solution is reached, in its own numbers. It is empty if there is none.
func (p *Printer) Explanation(keypad solver.Keypad, b solver.Board) string {
	if keypad.IsClassic() {
		return p.explainMethod(b)
	}
	return p.explainClues(keypad, b)
}

func settled(m solver.Move, why string, presses int) string {
	return bold(m.String()) + ": " + why + " → ×" + num(presses)
}

func (p *Printer) explainMethod(start solver.Board) string {
	edges, rest := []string{p.Text("explain.edges", nil)}, []string{p.Text("explain.corners", nil)}
	for _, step := range solver.Method(start) {
		if step.Stage == solver.Edge {
			// Other presses leave an edge's remainder alone, so each sum can be of the board as it was given.
			total := 2 * (start.Turns(step.Far[0]) + start.Turns(step.Far[1]))
			for _, c := range step.Near {
				total += start.Turns(c)
			}
			sum := edgeSum(step, func(c solver.Clock) string { return num(start.Turns(c)) })
			edges = append(edges, settled(step.Move, sum+" = "+num(total), step.Presses))
		} else {
			rest = append(rest, settled(step.Move, step.Clock.String()+"="+num(step.Board.Hour(step.Clock))+":00", step.Presses))
		}
	}
	return lines(append(edges, rest...)...)
}

// explainClues follows the hints to the end, and names each key once, where it is settled.
func (p *Printer) explainClues(keypad solver.Keypad, b solver.Board) string {
	var rows []string
	var named []solver.Move
	add := func(m solver.Move, why string, presses int) {
		if presses > 0 || !slices.Contains(named, m) {
			rows, named = append(rows, settled(m, why, presses)), append(named, m)
		}
		b = keypad.Apply(b, slices.Repeat([]solver.Move{m}, presses)...)
	}
	for advice, more := keypad.Hint(b); more; advice, more = keypad.Hint(b) {
		for _, m := range advice.Trusted {
			add(m, p.Text("explain.solver", nil), 0)
		}
		for _, link := range advice.Chain {
			add(link.Move, equation(link), link.Presses)
		}
		if len(advice.Chain) == 0 {
			solution, _ := keypad.Solve(b)
			add(advice.Move, p.Text("explain.solver", nil), max(1, solution.Presses(advice.Move)))
		}
	}
	if len(rows) == 0 {
		return ""
	}
	return lines(p.Text("explain.clues", nil), lines(rows...))
}

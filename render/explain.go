package render

import (
	"clocksbot/internal/reason"
	"clocksbot/solver"
)

// Explanation shows how a board's shortest solution is reached, with a line for each key. It is empty if there is none.
func (p *Printer) Explanation(keypad solver.Keypad, b solver.Board) string {
	if keypad.IsClassic() {
		return p.explainMethod(b)
	}
	var rows []string
	for _, stop := range reason.Walk(keypad, b, reason.Easiest, 0) {
		rows = append(rows, p.explainStep(stop.Step))
	}
	return lines(rows...)
}

func (p *Printer) explainStep(s reason.Step) string {
	vars := Vars{"Key": s.Key().String(), "Presses": p.count("common.presses", s.Presses, nil), "Clocks": p.andList(letters(s.Clocks)), "Other": s.Other.String()}
	id, isClue := map[reason.Kind]string{reason.OneClock: "explain.one", reason.TwoClocks: "explain.two", reason.ThreeClocks: "explain.three"}[s.Kind]
	if isClue && s.Presses > 0 {
		return p.Text(id, vars)
	}
	return p.argument(s, true)
}

func (p *Printer) explainMethod(start solver.Board) string {
	edges, rest := []string{p.Text("explain.edges", nil)}, []string{p.Text("explain.corners", nil)}
	for _, step := range solver.Method(start) {
		vars := Vars{"Key": step.Move.String(), "Presses": p.count("common.presses", step.Presses, nil)}
		if step.Stage == solver.Edge {
			// Other presses leave an edge's remainder alone, so each sum can be of the board as it was given.
			total := 2 * (start.Turns(step.Far[0]) + start.Turns(step.Far[1]))
			for _, c := range step.Near {
				total += start.Turns(c)
			}
			vars["Sum"] = num(total)
			edges = append(edges, p.Text("explain.edge", vars))
		} else {
			vars["Clock"], vars["Hour"] = step.Clock.String(), num(step.Board.Hour(step.Clock))
			rest = append(rest, p.Text("explain.corner", vars))
		}
	}
	return lines(append(edges, rest...)...)
}

package render

import (
	"slices"
	"strings"

	"clocksbot/solver"
)

// crowdedOuts is how many ruled-out keys fit over a keypad of four rows.
const crowdedOuts = 2

// shortened takes all but the last few ruled-out keys on the solver's word too.
func shortened(a solver.Advice) solver.Advice {
	for len(a.Chain) > crowdedOuts+1 {
		a.Trusted, a.Chain = append(a.Trusted, a.Chain[0].Move), a.Chain[1:]
	}
	slices.Sort(a.Trusted)
	return a
}

// chainReason gives the keys taken on the solver's word, the clues that rule keys out, and the one that needs a press.
func (p *Printer) chainReason(a solver.Advice) string {
	if len(a.Chain) == 0 {
		return p.Text("clue.solver_only", Vars{"Move": a.Move.String()})
	}
	var trusted, ruledOut string
	if len(a.Trusted) > 0 {
		trusted = p.Text("clue.trusted", Vars{"Moves": listOf(p, a.Trusted)})
	}
	outs, last := a.Chain[:len(a.Chain)-1], a.Chain[len(a.Chain)-1]
	if len(outs) > 0 {
		ruledOut = p.Text("clue.in_turn", Vars{"Clues": listUpTo(p, outs, len(outs), p.Text("common.comma", nil), func(l solver.Link) string {
			return p.Text("clue.rules_out", Vars{"Clue": equation(l), "Move": l.Move.String()})
		})})
	}
	vars := Vars{"Move": last.Move.String(), "Clock": added(last), "Other": last.Subtract.String()}
	conclusion := "clue.pair"
	switch {
	case last.Subtract == 0:
		conclusion = "clue.single"
	case len(last.Add.String()) > 1:
		conclusion = "clue.triple"
	}
	return lines(trusted, ruledOut, p.Text(conclusion, vars))
}

func added(l solver.Link) string { return strings.Join(strings.Split(l.Add.String(), ""), "+") }

// equation writes a clue that stands at zero in hours, which add up as they do on a clock: "E=12", "G=A", "A+B=C".
func equation(l solver.Link) string {
	if l.Subtract == 0 {
		return added(l) + "=12"
	}
	return added(l) + "=" + l.Subtract.String()
}

package render

import (
	"strings"

	"clocksbot/solver"
)

// grid lays out a cell for each clock in three lines.
func grid(gap string, cell func(solver.Clock) string) string {
	var out strings.Builder
	out.Grow(64)
	for c := range solver.ClockCount {
		if c%3 != 0 {
			out.WriteString(gap)
		} else if c > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(cell(c))
	}
	return out.String()
}

// faces is the board as emoji alone, which Discord draws large.
func faces(b solver.Board) string {
	return grid("", func(c solver.Clock) string { return [...]string{"🕛", "🕒", "🕕", "🕘"}[b.Turns(c)] })
}

// hoursGrid is the board for small screens and screen readers.
func hoursGrid(b solver.Board) string {
	return codeBlock(grid("   ", func(c solver.Clock) string {
		return c.String() + [...]string{" 12", "  3", "  6", "  9"}[b.Turns(c)]
	}))
}

// turnsGrid is the board as the method counts it.
func turnsGrid(b solver.Board) string {
	return codeBlock(grid("   ", func(c solver.Clock) string { return c.String() + "  " + num(b.Turns(c)) }))
}

// moveName is a move as its button is labelled: "1 ABDE".
func moveName(m solver.Move) string { return m.String() + " " + m.Letters() }

// movesDiagram draws what each move turns, laid out as the keypad is.
func movesDiagram() string {
	var rows []string
	for first := solver.FirstMove; first < solver.LastMove; first += 3 {
		var band [4][]string
		for m := first; m < first+3; m++ {
			band[0] = append(band[0], "  "+m.String()+"  ")
			turned := grid(" ", func(c solver.Clock) string {
				if m.Turns(c) {
					return c.String()
				}
				return "·"
			})
			for i, line := range strings.Split(turned, "\n") {
				band[i+1] = append(band[i+1], line)
			}
		}
		for _, cells := range band {
			rows = append(rows, strings.TrimRight(strings.Join(cells, "   "), " "))
		}
		rows = append(rows, "")
	}
	return codeBlock(strings.Join(rows[:len(rows)-1], "\n"))
}

// judgeLine is a solution as judges want it.
func (p *Printer) judgeLine(b solver.Board) string {
	if b == solver.Solved {
		return p.Text("solve.no_moves", nil)
	}
	return "`" + solver.Solve(b).String() + "`"
}

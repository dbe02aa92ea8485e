package render

import (
	"strings"

	"clocksbot/internal/draw"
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

// hoursGrid is the board in letters and hours.
func hoursGrid(b solver.Board) string {
	return codeBlock(grid("   ", func(c solver.Clock) string {
		return c.String() + [...]string{" 12", "  3", "  6", "  9"}[b.Turns(c)]
	}))
}

// keyLabel is a key as its button is labelled: "1" beside its picture, or else "1 ABDE".
func (p *Printer) keyLabel(m solver.Move) string {
	if p.isDrawn() {
		return m.String()
	}
	return m.String() + " " + m.Letters()
}

// keyName names a key where its button is not in view.
func (p *Printer) keyName(m solver.Move) string {
	if p.isDrawn() {
		return p.emoji(draw.KeyName(m.Letters())) + " " + bold(m.String())
	}
	return bold(p.keyLabel(m))
}

// keysChart shows what each key turns, laid out as the keypad is.
func (p *Printer) keysChart() string {
	if p.isDrawn() {
		return grid("\u2003", func(place solver.Clock) string { return p.keyName(solver.Move(place + 1)) })
	}
	return movesDiagram()
}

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

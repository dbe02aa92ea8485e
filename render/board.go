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

// hoursGrid is the board in letters and hours.
func hoursGrid(b solver.Board) string {
	return codeBlock(grid("   ", func(c solver.Clock) string {
		return c.String() + [...]string{" 12", "  3", "  6", "  9"}[b.Turns(c)]
	}))
}

// keysChart shows what each key turns, laid out as the keypad is.
func (p *Printer) keysChart() string {
	if p.isDrawn() {
		chart := grid("\u2003", func(place solver.Clock) string { return p.keyName(solver.Keypad{}, solver.Move(place+1)) })
		return paragraphs(strings.Split(chart, "\n")...) // Leave blank lines between the rows, or the emojis would touch.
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
				if (solver.Keypad{}).Key(m).Turns(c) {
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

// judgeLine is a shortest solution as judges want it.
func (p *Printer) judgeLine(keypad solver.Keypad, b solver.Board) string {
	solution, exists := keypad.Solve(b)
	switch {
	case !exists:
		return p.Text("solve.none", nil)
	case b == solver.Solved:
		return p.Text("solve.no_moves", nil)
	}
	return code(solution.String())
}

// keysLine lists a keypad in the form that the keys option takes. It returns "" for the classic keypad.
func (p *Printer) keysLine(keypad solver.Keypad) string {
	if keypad.IsClassic() {
		return ""
	}
	return p.Text("solve.keys", Vars{"Keys": code(keypad.String())})
}

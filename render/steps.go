package render

import (
	"fmt"
	"slices"
	"strings"

	"clocksbot/internal/draw"
	"clocksbot/solver"
)

// stepsOf returns each press of a board's solution, with the board after it.
func stepsOf(keypad solver.Keypad, b solver.Board) (steps []draw.Step) {
	solution, _ := keypad.Solve(b)
	for _, move := range solution.Moves() {
		b = keypad.Apply(b, move)
		steps = append(steps, draw.Step{Move: move, Key: keypad.Key(move), Board: b})
	}
	return steps
}

// describeSteps is the picture's alt text.
func (p *Printer) describeSteps(steps []draw.Step) string {
	spoken := make([]string, len(steps))
	for i, step := range steps {
		spoken[i] = step.Move.String() + ": " + step.Board.String()
	}
	return p.Text("solve.sheet", Vars{"Steps": strings.Join(spoken, "; ")})
}

// stepsTable sets the boards three abreast, each in hours under its key.
func stepsTable(steps []draw.Step) string {
	var rows []string
	for band := range slices.Chunk(steps, 3) {
		var text [4]string
		for _, step := range band {
			text[0] += fmt.Sprintf("%-11s", cut(step.Move.String()+" "+step.Key.String(), 9))
			for row := range solver.Clock(3) {
				b := step.Board
				text[row+1] += fmt.Sprintf("%2d %2d %2d   ", b.Hour(3*row), b.Hour(3*row+1), b.Hour(3*row+2))
			}
		}
		for _, line := range text {
			rows = append(rows, strings.TrimRight(line, " "))
		}
	}
	return codeBlock(strings.Join(rows, "\n"))
}

package render

import (
	"fmt"
	"slices"
	"strings"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// withSteps adds the boards on the way to the solution: one sheet, or else text.
func (p *Printer) withSteps(m interaction.Message, keypad solver.Keypad, start solver.Board) interaction.Message {
	var steps []draw.Step
	var spoken []string
	b := start
	solution, _ := keypad.Solve(start)
	for _, move := range solution.Moves() {
		b = keypad.Apply(b, move)
		steps = append(steps, draw.Step{Move: move, Key: keypad.Key(move), Board: b})
		spoken = append(spoken, move.String()+": "+b.String())
	}
	if !p.look.Files {
		m.Embeds[0].Description = lines(m.Embeds[0].Description, stepsTable(steps))
		return m
	}
	description := p.Text("solve.sheet", Vars{"Steps": strings.Join(spoken, "; ")})
	return withPicture(m, "steps.png", description, draw.PNG(draw.Steps(start, steps)))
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

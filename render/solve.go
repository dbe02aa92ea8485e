package render

import (
	"fmt"
	"slices"
	"strings"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// boardCard shows a board that was typed, how it was read, and something about it.
func (p *Printer) boardCard(b solver.Board, notation solver.Notation, title, text string) interaction.Message {
	return p.card(p.faces(b), interaction.Embed{
		Title:       title,
		Description: lines(p.lettered(b), text),
		Color:       blue,
		Footer:      interaction.Footer{Text: p.Text("read_as."+notation.String(), nil)},
	})
}

// A SolveView is a board to solve, and how to show the answer.
type SolveView struct {
	Board    solver.Board
	Keypad   solver.Keypad
	Notation solver.Notation
	Steps    bool // walk through the boards on the way
	Explain  bool // show how the answer is reached
	Withheld bool // it is private because the board is a current daily or in an open race
}

// Solution shows the shortest solution.
func (p *Printer) Solution(v SolveView) interaction.Message {
	text := p.answer("solve.moves", v.Keypad, v.Board)
	if v.Explain {
		text = lines(text, p.Explanation(v.Keypad, v.Board))
	}
	if v.Withheld {
		text = paragraphs(text, p.Text("solve.withheld", nil))
	}
	var steps []draw.Step
	if v.Steps {
		steps = stepsOf(v.Keypad, v.Board)
	}
	if len(steps) > 0 && !p.look.Files {
		text, steps = lines(text, stepsTable(steps)), nil
	}
	m := p.boardCard(v.Board, v.Notation, p.Text("solve.title", nil), text)
	if len(steps) > 0 {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Solution(v) }
		return withPicture(m, "steps.png", p.describeSteps(steps), draw.PNG(draw.Steps(v.Board, steps)))
	}
	return m
}

// answer gives the keys, the par, and the solution in a message.
func (p *Printer) answer(id string, keypad solver.Keypad, b solver.Board) string {
	var par string
	if n := keypad.Par(b); n >= 0 {
		par = bold(p.par(n))
	}
	return lines(p.keysLine(keypad), par, p.Text(id, Vars{"Moves": p.judgeLine(keypad, b)}))
}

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

// Explanation shows how a board's shortest solution is reached, with a line for each key. It is empty if there is none.
func (p *Printer) Explanation(keypad solver.Keypad, b solver.Board) string {
	if keypad.IsClassic() {
		return p.explainMethod(b)
	}
	var rows []string
	for _, stop := range keypad.Walk(b, solver.Easiest, 0) {
		rows = append(rows, p.explainStep(stop.Step))
	}
	return lines(rows...)
}

func (p *Printer) explainStep(s solver.Step) string {
	vars := Vars{"Key": s.Key().String(), "Presses": p.count("common.presses", s.Presses, nil), "Clocks": p.andList(letters(s.Clocks)), "Other": s.Other.String()}
	id, isClue := map[solver.Kind]string{solver.OneClock: "explain.one", solver.TwoClocks: "explain.two", solver.ThreeClocks: "explain.three"}[s.Kind]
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

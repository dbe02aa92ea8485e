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

// stepsBesideExplanation is how many boards in text leave room for an explanation within Discord's 2,000 characters.
const stepsBesideExplanation = 12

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
		if v.Explain && len(steps) > stepsBesideExplanation {
			text, steps = lines(text, p.Text("solve.by_key", nil)), lastOfEachKey(steps)
		}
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

// lastOfEachKey keeps only the last press of each key.
func lastOfEachKey(steps []draw.Step) (last []draw.Step) {
	for i, step := range steps {
		if i+1 == len(steps) || steps[i+1].Move != step.Move {
			last = append(last, step)
		}
	}
	return last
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

// Explanation shows how a board's shortest solution is reached, with a line for each step. It is empty if there is none.
func (p *Printer) Explanation(keypad solver.Keypad, b solver.Board) string {
	if keypad.IsClassic() {
		return p.explainCounting(b)
	}
	solution, solvable := keypad.Solve(b)
	if !solvable {
		return ""
	}
	stops := keypad.Walk(b, solution, solver.Easiest, 0)
	var rows []string
	for _, stop := range stops {
		rows = append(rows, p.explainStep(position{keypad: keypad, board: stop.Board}, stop.Step))
	}
	if later := slices.IndexFunc(stops, func(s solver.Stop) bool { return s.Board != b }); later >= 0 {
		rows = slices.Insert(rows, later, p.Text("explain.later", nil))
	}
	return lines(rows...)
}

func (p *Printer) explainStep(at position, s solver.Step) string {
	if s.Kind == solver.ThreeClocks && s.Presses > 0 {
		return p.turnsCompared(at, s)
	}
	id, isShort := map[solver.Kind]string{solver.OneClock: "explain.one", solver.TwoClocks: "explain.two", solver.LastPress: "explain.last"}[s.Kind]
	if isShort && s.Presses > 0 {
		return p.Text(id, p.stepVars(at, s))
	}
	return p.argument(at, s, true)
}

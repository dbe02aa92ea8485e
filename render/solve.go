package render

import (
	"fmt"
	"slices"
	"strings"

	"clocksbot/internal/game"

	"clocksbot/internal/draw"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// An AnswerView is a query about a typed board, and who sees the answer.
type AnswerView struct {
	game.Query
	Withheld bool        // it is private because the board is a current daily or in an open race
	CanShow  bool        // it has the button that posts it
	WasShown bool        // that button has been pressed
	SharedBy game.Person // who pressed it, if this is the post
}

// Answer shows a typed board, how it was read, and its solution, a hint or a check.
func (p *Printer) Answer(v AnswerView) interaction.Message {
	embed := interaction.Embed{Color: blue, Footer: interaction.Footer{Text: p.Text("read_as."+v.Notation.String(), nil)}}
	var text string
	var pictured []draw.Step
	switch {
	case v.Wants.Has(game.WantsCheck):
		embed.Title, text = p.Text("check.title", nil), p.check(v.Query)
	case v.Wants.Has(game.WantsHint) && v.Par() > 0:
		embed.Title, text = p.Text("hint.title", nil), p.hintFor(v.Deal)
	default:
		embed.Title = p.Text("solve.title", nil)
		text, pictured = p.solution(v.Query)
	}
	if v.Wants.Has(game.WantsSteps | game.WantsReasons) { // These need the room of whatever is obvious.
		embed.Title = ""
		if v.Notation == solver.Hours {
			embed.Footer.Text = ""
		}
	}
	if v.Withheld {
		text = paragraphs(text, p.Text("solve.withheld", nil))
	}
	if v.SharedBy.ID != 0 {
		text = lines(p.Text("solve.shared", Vars{"Name": p.rowName(v.SharedBy)}), text)
	}
	embed.Description = lines(p.lettered(v.Board), text)
	m := p.card(p.faces(v.Board), embed, p.answerButtons(v)...)
	if p.isDrawn() || len(pictured) > 0 {
		m.Plain = func() interaction.Message { return p.With(p.look.AsText()).Answer(v) }
	}
	if len(pictured) > 0 {
		return withPicture(m, "steps.png", p.describeSteps(pictured), draw.PNG(draw.Steps(v.Board, pictured)))
	}
	return m
}

func (p *Printer) answerButtons(v AnswerView) (buttons []interaction.Button) {
	if v.Par() > 0 {
		explain := interaction.Click{Verb: interaction.VerbExplain, Query: v.Query}
		buttons = append(buttons, p.button("button.explain", interaction.Blue, explain), p.playItButton(v.Deal))
	}
	if v.CanShow {
		show := p.button("button.show", interaction.Grey, interaction.Click{Verb: interaction.VerbShowAnswer, Query: v.Query})
		show.Disabled = v.WasShown
		buttons = append(buttons, show)
	}
	return buttons
}

func (p *Printer) playItButton(deal game.Deal) interaction.Button {
	return p.button("button.play_it", interaction.Grey, interaction.Click{Verb: interaction.VerbPlayIt, Query: game.Query{Deal: deal}})
}

// stepsBesideExplanation is how many boards in text leave room for an explanation within Discord's 2,000 characters.
const stepsBesideExplanation = 12

// solution gives the shortest solution. If its steps are wanted and a picture can be attached, it also returns them.
func (p *Printer) solution(q game.Query) (text string, pictured []draw.Step) {
	text = p.answerLines("solve.moves", q.Deal)
	if q.Wants.Has(game.WantsReasons) {
		text = lines(text, p.Explanation(q.Keypad, q.Board))
	}
	if !q.Wants.Has(game.WantsSteps) || q.Par() <= 0 {
		return text, nil
	}
	steps := stepsOf(q.Keypad, q.Board)
	if p.look.Files {
		return text, steps
	}
	if q.Wants.Has(game.WantsReasons) && len(steps) > stepsBesideExplanation {
		text, steps = lines(text, p.Text("solve.by_key", nil)), lastOfEachKey(steps)
	}
	return lines(text, stepsTable(steps)), nil
}

// answerLines gives the keys, the par, and the solution in a message.
func (p *Printer) answerLines(id string, deal game.Deal) string {
	var par string
	if n := deal.Par(); n >= 0 {
		par = bold(p.par(n))
	}
	return lines(p.keysLine(deal.Keypad), par, p.Text(id, Vars{"Moves": p.judgeLine(deal.Keypad, deal.Board)}))
}

// check judges a list of moves. Its message puts the right answer behind spoiler bars.
func (p *Printer) check(q game.Query) string {
	return paragraphs(lines(p.movesRead(q.Attempt), p.judgement(q)), p.answerLines("check.expected", q.Deal))
}

// movesRead shows the moves as the bot read them, so that the player can spot a misreading.
func (p *Printer) movesRead(a game.Attempt) string {
	if a.Count == 0 {
		return ""
	}
	var shown []string
	for _, press := range []byte(a.First) {
		move, _ := game.Action(press).Move()
		shown = append(shown, move.String())
	}
	if a.Count > len(shown) {
		shown = append(shown, "…")
	}
	return p.Text("check.read", Vars{"Moves": code(strings.Join(shown, " "))})
}

func (p *Printer) judgement(q game.Query) string {
	switch {
	case q.Par() < 0:
		return p.Text("check.impossible", nil)
	case q.Attempt.End != solver.Solved:
		return lines(p.count("check.unsolved", q.Keypad.Par(q.Attempt.End), nil), hoursGrid(q.Attempt.End))
	}
	length, order := p.Text("check.shortest", nil), p.Text("check.ascending", nil)
	if q.Attempt.Count > q.Par() {
		length = p.Text("check.longer", Vars{"Count": num(q.Attempt.Count), "Par": num(q.Par())})
	}
	if !q.Attempt.Ascending {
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

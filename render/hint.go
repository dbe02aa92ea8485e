package render

import (
	"strings"

	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// These keep a hint within a phone's screen. They count the steps that come before the press.
const (
	crossingsAtOnce = 3 // where the player can cross keys out, and then ask again
	crossingsArgued = 2 // the most that are explained in Tangle, whose fourth row of keys leaves less room
)

// Hint names one needed key of a board, with its reason, or says that there is none.
func (p *Printer) Hint(keypad solver.Keypad, b solver.Board, notation solver.Notation) interaction.Message {
	steps := keypad.Hint(b, 0, solver.Easiest)
	if len(steps) == 0 {
		return private(p.Solution(SolveView{Board: b, Keypad: keypad, Notation: notation}))
	}
	text := lines(p.keysLine(keypad), p.keyName(keypad, steps[len(steps)-1].Key()), "💡 "+p.chain(solver.WithoutEdgeSums(steps), false))
	return private(p.boardCard(b, notation, p.Text("hint.title", nil), text))
}

// A gameHint is what a game's message shows after Hint. It is zero if there is none.
type gameHint struct {
	text string
	key  solver.Move // to turn green
	undo bool        // Undo turns green instead
}

func (p *Printer) hintIn(v GameView) gameHint {
	g := v.Game
	switch asked := v.AskedForHint || g.State().Hinted; {
	case !asked:
		return gameHint{}
	case g.ShouldUndo():
		return gameHint{text: "💡 " + p.Text("hint.undo", nil), undo: true}
	}
	steps := solver.WithoutEdgeSums(g.Advice())
	key := steps[len(steps)-1].Key()
	switch {
	case g.AllowsCrossing() && len(steps) > crossingsAtOnce+1:
		return gameHint{text: lines("💡 "+p.chain(steps[:crossingsAtOnce], true), p.Text("hint.more", Vars{"Key": key.String()})), key: key}
	case g.Keypad.Len() > int(solver.LastMove):
		steps = solver.Shortened(steps, crossingsArgued)
	}
	return gameHint{text: "💡 " + p.chain(steps, g.Lesson != 0), key: key}
}

// chain gives each step a sentence of its own, and a brief one if asked or if there are many.
func (p *Printer) chain(steps []solver.Step, brief bool) string {
	sentences := make([]string, len(steps))
	for i, step := range steps {
		sentences[i] = p.argument(step, brief || len(steps) > 2)
	}
	return lines(sentences...)
}

// reasonMessages holds, for each kind of argument, its sentence when it crosses keys out, a
// one-line form of that for a long chain, and its sentence when it ends in a press.
var reasonMessages = map[solver.Kind]struct{ out, brief, press string }{
	solver.OneClock:    {"reason.one_out", "reason.one_brief", "reason.one_press"},
	solver.TwoClocks:   {"reason.two_out", "reason.two_brief", "reason.two_press"},
	solver.ThreeClocks: {"reason.three_out", "reason.three_brief", "reason.three_press"},
	solver.AtTwelve:    {out: "reason.at_twelve"},
	solver.NeedsMore:   {press: "reason.needs_more"},
	solver.EdgeSum:     {out: "reason.edge_out", press: "reason.edge_press"},
	solver.NoEdges:     {out: "reason.no_edges"},
	solver.LastPress:   {press: "reason.last_press"},
	solver.Searched:    {out: "reason.searched_out", press: "reason.searched_press"},
}

// argument puts one step of reasoning into words. The brief form is for a reader who has just been told how such steps work.
func (p *Printer) argument(s solver.Step, brief bool) string {
	messages, clocks := reasonMessages[s.Kind], letters(s.Clocks)
	vars := Vars{
		"Key": s.Key().String(), "Keys": p.keyList(s.Keys.Keys()), "Presses": p.count("common.presses", s.Presses, nil),
		"Clocks": p.andList(clocks), "Letters": strings.Join(clocks, " + "), "Other": s.Other.String(),
	}
	switch s.Kind {
	case solver.EdgeSum:
		vars["Letters"], vars["Sum"], vars["Remainder"] = edgeSum(s.Edge, solver.Clock.String), num(s.Edge.Sum), num(s.Presses)
		vars["Numbers"] = edgeSum(s.Edge, func(c solver.Clock) string { return num(s.Edge.Board.Turns(c)) })
		if !brief {
			return lines(p.Text("reason.count_turns", nil), p.argument(s, true))
		}
	case solver.AtTwelve:
		return p.count(messages.out, len(clocks), vars)
	}
	switch {
	case s.Presses > 0:
		return p.Text(messages.press, vars)
	case brief && messages.brief != "":
		return p.Text(messages.brief, vars)
	}
	return p.Text(messages.out, vars)
}

func letters(clocks solver.Key) []string { return strings.Split(clocks.String(), "") }

// keyList names keys with their noun, as "key 3" or "keys 3, 7 and 9".
func (p *Printer) keyList(keys []solver.Move) string {
	numbers := make([]string, len(keys))
	for i, key := range keys {
		numbers[i] = key.String()
	}
	if len(keys) == 1 {
		return p.Text("common.key", Vars{"Key": numbers[0]})
	}
	return p.Text("common.keys", Vars{"Numbers": p.andList(numbers)})
}

// edgeSum writes an edge's sum, as "A+B+C+D+E+F + 2×(G+I)".
func edgeSum(step solver.MethodStep, term func(solver.Clock) string) string {
	near := make([]string, len(step.Near))
	for i, c := range step.Near {
		near[i] = term(c)
	}
	return strings.Join(near, "+") + " + 2×(" + term(step.Far[0]) + "+" + term(step.Far[1]) + ")"
}

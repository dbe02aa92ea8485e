package render

import (
	"slices"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// These keep a hint within a phone's screen. They count the steps that come before the press.
const (
	crossingsAtOnce = 3 // where the player can cross keys out, and then ask again
	crossingsArgued = 2 // the most that are explained in Tangle, whose fourth row of keys leaves less room
)

// hintFor names one needed key of a board that has any, with its reason.
func (p *Printer) hintFor(deal game.Deal) string {
	steps := deal.Keypad.Hint(deal.Board, 0, solver.Easiest)
	reason := p.chain(position{keypad: deal.Keypad, board: deal.Board}, steps, false)
	return lines(p.keysLine(deal.Keypad), p.keyName(deal.Keypad, steps[len(steps)-1].Key()), "💡 "+reason)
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
	steps, at := g.Advice(), positionIn(g, g.State().Board)
	key := steps[len(steps)-1].Key()
	crossings, room := steps[:len(steps)-1], roomForCrossings(steps)
	switch {
	case g.AllowsCrossing() && len(crossings) > room:
		return gameHint{text: lines("💡 "+p.chain(at, crossings[:room], true), p.Text("hint.more", Vars{"Key": key.String()})), key: key}
	case g.Keypad.Len() > int(solver.LastMove):
		steps = solver.Shortened(steps, crossingsArgued)
	}
	return gameHint{text: "💡 " + p.chain(at, steps, g.Lesson != 0), key: key}
}

// roomForCrossings returns how many crossings a hint can explain at once. A clue of three clocks takes more lines than the others.
func roomForCrossings(steps []solver.Step) int {
	isLong := func(s solver.Step) bool { return s.Kind == solver.ThreeClocks }
	switch {
	case isLong(steps[len(steps)-1]):
		return 1
	case slices.ContainsFunc(steps, isLong):
		return crossingsAtOnce - 1
	}
	return crossingsAtOnce
}

// A position is what a step of reasoning speaks of.
type position struct {
	keypad   solver.Keypad
	board    solver.Board
	canCross bool // the game has the menu that crosses keys out
}

func positionIn(g game.Game, b solver.Board) position {
	return position{keypad: g.Keypad, board: b, canCross: g.AllowsCrossing()}
}

// chain gives each step a sentence of its own, and a brief one if asked or if there are many.
func (p *Printer) chain(at position, steps []solver.Step, brief bool) string {
	sentences := make([]string, len(steps))
	for i, step := range steps {
		sentences[i] = p.argument(at, step, brief || len(steps) > 2)
	}
	return lines(sentences...)
}

// reasonMessages holds, for each kind of argument, its sentence when it crosses keys out, a
// one-line form of that for a long chain, and its sentence when it ends in a press.
var reasonMessages = map[solver.Kind]struct{ out, brief, press string }{
	solver.OneClock:  {"reason.one_out", "reason.one_brief", "reason.one_press"},
	solver.TwoClocks: {"reason.two_out", "reason.two_brief", "reason.two_press"},
	solver.AtTwelve:  {out: "reason.at_twelve"},
	solver.NeedsMore: {press: "reason.needs_more"},
	solver.LastPress: {press: "reason.last_press"},
	solver.Searched:  {out: "reason.searched_out", press: "reason.searched_press"},
	solver.Chosen:    {out: "reason.chosen_out", press: "reason.chosen_press"},
}

// argument puts one step of reasoning into words. The brief form is for a reader who has just been told how such steps work.
func (p *Printer) argument(at position, s solver.Step, brief bool) string {
	messages, vars := reasonMessages[s.Kind], p.stepVars(at, s)
	switch s.Kind {
	case solver.EdgeCount, solver.Corner, solver.Centre:
		return p.countingStep(at.board, s)
	case solver.ThreeClocks:
		return p.threeClocks(at, s, brief)
	case solver.AtTwelve:
		return p.count(messages.out, len(letters(s.Clocks)), vars)
	}
	switch {
	case s.Presses > 0:
		return p.Text(messages.press, vars)
	case brief && messages.brief != "":
		return p.Text(messages.brief, vars)
	}
	return p.Text(messages.out, vars)
}

// stepVars returns the placeholders that the sentences about a step may use.
func (p *Printer) stepVars(at position, s solver.Step) Vars {
	vars := Vars{
		"Key": s.Key().String(), "Keys": p.keyList(s.Keys.Keys()), "Presses": p.count("common.presses", s.Presses, nil),
		"Clocks": p.andList(letters(s.Clocks)), "Other": s.Other.String(),
	}
	advice := "reason.leave_out"
	if at.canCross {
		advice = "reason.cross_out"
	}
	vars["Advice"] = p.Text(advice, vars)
	return vars
}

// threeClocks says which key is left over between a pair of clocks and a third, and how often it is needed.
func (p *Printer) threeClocks(at position, s solver.Step, brief bool) string {
	vars := p.stepVars(at, s)
	switch ahead, _ := sidesOf(at.keypad, s); {
	case brief && s.Presses == 0 && at.board.Needs(s.Clocks) == at.board.Needs(s.Other):
		return p.Text("reason.three_brief", vars)
	case brief && s.Presses == 0:
		return p.Text("reason.three_brief_circle", vars)
	case ahead == s.Other:
		return p.Text("reason.three_third", vars) + " " + p.turnsCompared(at, s)
	}
	return p.Text("reason.three_pair", vars) + " " + p.turnsCompared(at, s)
}

// sidesOf returns the side of a clue of three clocks to which each press of its key gives one more turn, and then the other side.
func sidesOf(keypad solver.Keypad, s solver.Step) (ahead, behind solver.Key) {
	if keypad.Key(s.Key())&s.Clocks == 0 {
		return s.Other, s.Clocks
	}
	return s.Clocks, s.Other
}

// turnsCompared works out the presses of a clue of three clocks from the turns that each side needs.
func (p *Printer) turnsCompared(at position, s solver.Step) string {
	turns := func(n int) string { return p.count("common.turns", n, nil) }
	circle := func(clocks solver.Key, n int) string {
		return p.Text("reason.three_circle", Vars{"Clocks": p.andList(letters(clocks)), "Turns": turns(n)})
	}
	vars := p.stepVars(at, s)
	vars["Turns"] = turns(at.board.Needs(s.Clocks))
	vars["OtherTurns"] = turns(at.board.Needs(s.Other))
	text := p.Text("reason.three_needs", vars)

	ahead, behind := sidesOf(at.keypad, s)
	switch difference := at.board.Needs(ahead) - at.board.Needs(behind); {
	case difference < s.Presses:
		text += " " + circle(ahead, at.board.Needs(behind)+s.Presses)
	case difference > s.Presses:
		text += " " + circle(behind, at.board.Needs(ahead)-s.Presses)
	}
	if s.Presses == 0 {
		return text + " " + p.Text("reason.three_out", vars)
	}
	return text + " " + p.Text("reason.three_press", vars)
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

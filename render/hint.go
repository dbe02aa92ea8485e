package render

import (
	"clocksbot/internal/interaction"
	"clocksbot/internal/reason"
	"clocksbot/solver"
)

// These keep a hint within a phone's screen. They count the steps that come before the press.
const (
	crossingsAtOnce = 3 // where the player can cross keys out, and then ask again
	crossingsArgued = 2 // the most that are explained in Tangle, whose fourth row of keys leaves less room
)

// Hint names one needed key of a board, with its reason, or says that there is none.
func (p *Printer) Hint(keypad solver.Keypad, b solver.Board, notation solver.Notation) interaction.Message {
	steps := reason.Next(keypad, b, 0, reason.Easiest)
	if len(steps) == 0 {
		return private(p.Solution(SolveView{Board: b, Keypad: keypad, Notation: notation}))
	}
	text := lines(p.keysLine(keypad), p.keyName(keypad, steps[len(steps)-1].Key()), "💡 "+p.chain(reason.WithoutEdgeSums(steps), false))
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
	steps := reason.WithoutEdgeSums(g.Advice())
	key := steps[len(steps)-1].Key()
	switch {
	case g.AllowsCrossing() && len(steps) > crossingsAtOnce+1:
		return gameHint{text: lines("💡 "+p.chain(steps[:crossingsAtOnce], true), p.Text("hint.more", Vars{"Key": key.String()})), key: key}
	case g.Keypad.Len() > int(solver.LastMove):
		steps = reason.Shortened(steps, crossingsArgued)
	}
	return gameHint{text: "💡 " + p.chain(steps, g.Lesson != 0), key: key}
}

// chain gives each step a sentence of its own, and a brief one if asked or if there are many.
func (p *Printer) chain(steps []reason.Step, brief bool) string {
	sentences := make([]string, len(steps))
	for i, step := range steps {
		sentences[i] = p.argument(step, brief || len(steps) > 2)
	}
	return lines(sentences...)
}

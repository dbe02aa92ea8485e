package game

import (
	"strings"
	"time"
)

// answerWindow is how long Discord waits for an answer before it tells the player that the press failed.
const answerWindow = 3 * time.Second

// isRepeatedBy reports whether the act only repeats a step whose result the player never saw. A
// shared game does not need this, because its button ids carry the position.
//
// The pressed message must not show the step, and the reply to that step must be lost or more than three seconds old.
// That age is measured between Discord's own timestamps. So quick taps on one message all count.
func (g Game) isRepeatedBy(act Act) bool {
	if g.Log == "" {
		return false
	}
	move, isPress := act.Action.Move()
	repeats := func(steps Log) bool {
		return strings.Contains(string(steps), string(act.Action)) ||
			isPress && strings.Contains(string(steps), string(Miss)) && !g.isCloser(g.State().Board, move)
	}
	unseen, known := g.stepsSince(act.NextStep)
	if g.Unshown && repeats(g.Log[len(g.Log)-1:]) {
		return !known || unseen != ""
	}
	overdue := g.LastStep != 0 && act.ID.Time().Sub(g.LastStep.Time()).Abs() >= answerWindow
	return overdue && act.Action != Hint && repeats(unseen)
}

// stepsSince returns the steps that the player has not seen. Those that led back to the board
// that they saw, such as a press and its Undo, are left out.
func (g Game) stepsSince(nextStep int) (unseen Log, known bool) {
	seen := nextStep - 1
	if seen < 0 || seen > len(g.Log) {
		return "", false
	}
	if strings.Contains(string(g.Log[seen:]), string(Miss)) { // A wrong press in a sprint does not change the board.
		return g.Log[seen:], true
	}
	stops, at := g.Replayed().replayed.stops, len(g.Log)
	for stops[at].Board != stops[seen].Board {
		at--
	}
	return g.Log[at:], true
}

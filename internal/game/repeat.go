package game

import (
	"strings"
	"time"

	"clocksbot/solver"
)

// answerWindow is how long Discord waits for an answer before it tells the player that the press failed.
const answerWindow = 3 * time.Second

// A Sight is what the player saw on the message that they pressed. The zero Sight means that this is not known.
type Sight struct {
	// NextStep is the number, from 1, of the step that the message was waiting for.
	NextStep int
	// Board stands in for NextStep on a message from an earlier version, whose buttons do not give it.
	Board solver.Board
}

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
	unseen, known := g.stepsSince(act.Sight)
	if g.Unshown && repeats(g.Log[len(g.Log)-1:]) {
		return !known || unseen != ""
	}
	overdue := g.LastStep != 0 && act.ID.Time().Sub(g.LastStep.Time()).Abs() >= answerWindow
	return overdue && act.Action != Hint && repeats(unseen)
}

// stepsSince returns the steps that the player has not seen. Those that led back to the board
// that they saw, such as a press and its Undo, are left out.
func (g Game) stepsSince(sight Sight) (unseen Log, known bool) {
	stops, board := g.Replayed().replayed.stops, sight.Board
	if seen := sight.NextStep - 1; seen >= 0 && seen <= len(g.Log) {
		if strings.Contains(string(g.Log[seen:]), string(Miss)) { // A wrong press in a sprint does not change the board, so the board cannot show whether the player saw it.
			return g.Log[seen:], true
		}
		board = stops[seen].Board
	} else if strings.HasSuffix(string(g.Log), string(Miss)) {
		return "", false
	}
	for at := len(g.Log); at >= 0; at-- {
		if stops[at].Board == board {
			return g.Log[at:], true
		}
	}
	return "", false
}

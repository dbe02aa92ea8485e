package game

import (
	"strings"
	"time"

	"clocksbot/solver"
)

// answerWindow is how long Discord waits for an answer before it tells the player that the press failed.
const answerWindow = 3 * time.Second

// isRepeatedBy reports whether the act only tries again a step that the player never saw.
// A shared game needs no such rule, because its buttons name the position.
//
// Either the last answer is known to be lost, or the player's message still lacks the step
// although its answer's time is over, as after a crash. Two of Discord's own timestamps tell
// that, so no clock of the bot's is involved, and quick taps on one message all count.
func (g Game) isRepeatedBy(act Act) bool {
	move, isPress := act.Action.Move()
	switch last := len(g.Log) - 1; {
	case last < 0:
		return false
	case g.Unshown && Action(g.Log[last]) == act.Action:
		return true
	case g.Unshown && Action(g.Log[last]) == Miss:
		return isPress && !g.isCloser(g.State().Board, move)
	case g.LastStep == 0 || act.ID.Time().Sub(g.LastStep.Time()).Abs() < answerWindow || act.Action == Hint:
		return false
	}
	return strings.Contains(string(g.stepsSince(act.Message)), string(act.Action))
}

// stepsSince returns the steps after the last time that the game stood as a message shows it.
func (g Game) stepsSince(message string) Log {
	shown, _, err := solver.Parse(message, solver.Auto)
	stops := g.Replayed().replayed.stops
	for at := len(g.Log); err == nil && at >= 0; at-- {
		if stops[at].Board == shown {
			return g.Log[at:]
		}
	}
	return ""
}

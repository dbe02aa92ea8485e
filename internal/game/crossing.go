package game

import (
	"time"

	"clocksbot/internal/reason"
	"clocksbot/solver"
)

// HasTable reports whether the game shows which keys turn each clock. Twelve keys leave no room for that.
func (g Game) HasTable() bool { return !g.Keypad.IsClassic() && g.Keypad.Len() <= int(solver.LastMove) }

// AllowsCrossing reports whether the player may cross keys out.
func (g Game) AllowsCrossing() bool { return g.HasTable() && !g.Kind().Shared && !g.Kind().Series }

// CrossOut returns the game with exactly these keys crossed out. They are never checked against the solution.
func (g Game) CrossOut(keys reason.KeySet, now time.Time) (Game, error) {
	switch {
	case !g.AllowsCrossing() || keys>>(g.Keypad.Len()+1) != 0:
		return g, Refuse("refuse.unknown")
	case g.Status(now) != Playing:
		return g, ErrOver
	}
	g.Crossed = keys
	return g, nil
}

// crossedAfter returns the keys that are crossed out once an action has been made.
func (g Game) crossedAfter(action Action) reason.KeySet {
	switch {
	case !g.AllowsCrossing() || action == Restart:
		return 0
	case action == Undo:
		press := g.standingPresses()[0]
		key, _ := Action(g.Log[press]).Move()
		if g.MarkAt(press) == MarkWasted {
			return g.Crossed | reason.SetOf(key)
		}
		return g.Crossed &^ reason.SetOf(key)
	case action == Hint && !g.ShouldUndo():
		steps := g.Advice()
		return g.Crossed &^ steps[len(steps)-1].Keys
	}
	return g.Crossed
}

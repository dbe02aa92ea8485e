package game

import (
	"slices"
	"strings"
	"time"

	"clocksbot/solver"
)

// standingPresses lists the places in the log of the presses that Undo can take back, the latest first.
func (g Game) standingPresses() (presses []int) {
	stops := g.Replayed().replayed.stops
	for s := stops[len(g.Log)]; s.canUndo; s = stops[s.undoTo] {
		presses = append(presses, s.undoTo)
	}
	return presses
}

// LastUndone returns the key whose press the last step took back, if that step was an Undo.
func (g Game) LastUndone() (solver.Move, bool) {
	before, undone := strings.CutSuffix(string(g.Log), string(Undo))
	g.Log = Log(before)
	if presses := g.standingPresses(); undone && len(presses) > 0 {
		return Action(g.Log[presses[0]]).Move()
	}
	return 0, false
}

// ShouldUndo reports whether Undo is the best advice: the last press was wrong, or going back further would save presses.
// The player has been shown that press as wrong already, so this advice is free.
func (g Game) ShouldUndo() bool {
	g = g.Replayed()
	presses, par := g.standingPresses(), g.Keypad.Par(g.State().Board)
	if g.Kind().Shared { // Undo cannot reach past a right press.
		return len(presses) > 0 && g.MarkAt(presses[0]) == MarkWasted
	}
	return len(presses) > 0 && g.MarkAt(presses[0]) == MarkWasted ||
		slices.ContainsFunc(presses, func(at int) bool { return g.Keypad.Par(g.replayed.stops[at].Board) < par })
}

// Advice returns the reasoning that leads from the present position to the next press.
func (g Game) Advice() []solver.Step {
	return g.Keypad.Hint(g.State().Board, g.Crossed, g.style())
}

// HintWouldLose reports whether a hint would lose a rated board, or end a run.
func (g Game) HintWouldLose() bool {
	if run := g.RunNow(); run.IsOn() {
		return run.Saves == 0 && !g.State().Hinted && !g.ShouldUndo()
	}
	return g.Kind().Rated && awaitsVerdict(g)
}

// HasTable reports whether the deal is shown with the keys that turn each clock. Twelve keys leave no room for that.
func (d Deal) HasTable() bool { return !d.Keypad.IsClassic() && d.Keypad.Len() <= int(solver.LastMove) }

// HasTable is as [Deal.HasTable].
func (g Game) HasTable() bool { return Deal{Keypad: g.Keypad}.HasTable() }

// AllowsCrossing reports whether the player may cross keys out.
func (g Game) AllowsCrossing() bool { return g.HasTable() && !g.Kind().Series }

// CrossOut returns the game with exactly these keys crossed out. They are never checked against the solution.
func (g Game) CrossOut(keys solver.KeySet, now time.Time) (Game, error) {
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
func (g Game) crossedAfter(action Action) solver.KeySet {
	switch {
	case !g.AllowsCrossing() || action == Restart:
		return 0
	case action == Undo:
		press := g.standingPresses()[0]
		key, _ := Action(g.Log[press]).Move()
		if g.MarkAt(press) == MarkWasted {
			return g.Crossed | solver.SetOf(key)
		}
		return g.Crossed &^ solver.SetOf(key)
	case action == Hint && !g.ShouldUndo():
		steps := g.Advice()
		return g.Crossed &^ steps[len(steps)-1].Keys
	}
	return g.Crossed
}

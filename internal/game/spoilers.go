package game

import "clocksbot/solver"

// IsSpoiledBy reports whether solving the other deal could give this one away.
//
// Everyone knows the classic keys, so only the same board counts there. Wild and Tangle keys count on every
// board, because the answer for one board leads to the answer for another. The result never depends on
// which keys the solution needs, or a refusal would itself be a clue.
func (d Deal) IsSpoiledBy(other Deal) bool {
	shared := sharedKeys(d.Keypad, other.Keypad)
	sameBoard := d.Board == other.Board && d.Board != solver.Solved
	switch {
	case d.Keypad.IsClassic():
		return sameBoard && shared > 0
	case other.Keypad.IsClassic(): // The classic keypad may share a few keys by chance, which gives nothing away.
		return shared == d.Keypad.Len()
	}
	return sameBoard && shared > 0 || shared == other.Keypad.Len() || 2*shared > d.Keypad.Len()
}

// sharedKeys counts the keys that both keypads have, in any order.
func sharedKeys(a, b solver.Keypad) (shared int) {
	for i := range a.Len() {
		for j := range b.Len() {
			if a.Key(solver.Move(i+1)) == b.Key(solver.Move(j+1)) {
				shared++
			}
		}
	}
	return shared
}

// IsSpoiledBy reports whether solving the deal could give the game away, from its start or
// from where it stands. A rated board has nothing left to give away once it is won or lost.
func (g Game) IsSpoiledBy(d Deal) bool {
	spoils := func(b solver.Board) bool { return Deal{Keypad: g.Keypad, Board: b}.IsSpoiledBy(d) }
	return (spoils(g.presentStart()) || spoils(g.State().Board)) && (!g.Kind().Rated || awaitsVerdict(g))
}

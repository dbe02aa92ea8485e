package solver

import "math/bits"

// A Reason shows, without any sum, that a board with no laps needs a move. Each clock of such a board
// turns only as far as 12, so a move that turns a clock at 12 is ruled out.
type Reason struct {
	Move Move
	// Clock needs turning, and Move is the only move that turns it and is not out.
	Clock Clock
	// If Compares is set, Clock needs more turns than Other, and Move is the only
	// one that turns it without Other and is not out.
	Compares bool
	Other    Clock

	// Out are the other moves that could have done the job. AtTwelve are the fewest clocks at 12 that rule them out.
	Out      []Move
	AtTwelve []Clock
}

// Simple returns the easiest [Reason] for one of the moves that b needs. It reports
// false if b is solved, has laps, or has no such reason.
// Of several shortest solutions, the reason is about the one that [Keypad.Solve] gives.
func (k Keypad) Simple(b Board) (Reason, bool) {
	if k.Par(b) < 0 || k.Laps(b) > 0 {
		return Reason{}, false
	}
	return k.SimpleDespiteLaps(b)
}

// SimpleDespiteLaps is like [Keypad.Simple], but also takes a board with laps.
// Its reason leaves out the clocks that make them, which the reader must be told.
func (k Keypad) SimpleDespiteLaps(b Board) (Reason, bool) {
	solution, solvable := k.Solve(b)
	if !solvable {
		return Reason{}, false
	}
	var lapping Key
	for c := range ClockCount {
		turns := 0
		for i, key := range k.keys() {
			if key.Turns(c) {
				turns += solution.Presses(Move(i + 1))
			}
		}
		if turns > b.needs(c) {
			lapping |= 1 << c
		}
	}
	var best Reason
	for c := range ClockCount {
		for other := range ClockCount {
			r, holds := k.reasonAbout(b, c, other, lapping)
			if holds && !lapping.Turns(c) && !lapping.Turns(other) && (best.Move == 0 || r.effort() < best.effort()) {
				best = r
			}
		}
	}
	return best, best.Move != 0
}

// effort scores how hard a reason is to check. One clock is easier than two, and after that fewer clocks and moves are easier.
func (r Reason) effort() int {
	effort := 10*len(r.AtTwelve) + len(r.Out)
	if r.Compares {
		effort += 100
	}
	return effort
}

// needs returns the quarter turns that bring c to 12, from 0 to 3.
func (b Board) needs(c Clock) int { return -b.Turns(c) & 3 }

// reasonAbout compares c with other, or takes c alone if they are the same.
func (k Keypad) reasonAbout(b Board, c, other Clock, lapping Key) (Reason, bool) {
	r := Reason{Clock: c, Compares: c != other}
	if r.Compares {
		r.Other = other
	}
	if b.needs(c) == 0 || r.Compares && b.needs(c) <= b.needs(other) {
		return r, false
	}
	var done Key
	for c := range ClockCount {
		if b.Turns(c) == 0 && !lapping.Turns(c) {
			done |= 1 << c
		}
	}
	for i, key := range k.keys() {
		switch m := Move(i + 1); {
		case !key.Turns(c), r.Compares && key.Turns(other):
		case key&done != 0:
			r.Out = append(r.Out, m)
		case r.Move != 0:
			return r, false
		default:
			r.Move = m
		}
	}
	r.AtTwelve = k.fewestRulingOut(r.Out, done)
	return r, true
}

// fewestRulingOut returns the smallest subset of the clocks in done of which every move turns one.
func (k Keypad) fewestRulingOut(moves []Move, done Key) (clocks []Clock) {
	best := done
subsets:
	for subset := done; subset != 0; {
		subset = (subset - 1) & done
		for _, m := range moves {
			if k.Key(m)&subset == 0 {
				continue subsets
			}
		}
		if subset.size() <= best.size() {
			best = subset
		}
	}
	for ; best != 0; best &= best - 1 {
		clocks = append(clocks, Clock(bits.TrailingZeros16(uint16(best))))
	}
	return clocks
}

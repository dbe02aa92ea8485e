package solver

import (
	"math"
	"slices"
)

// byEye finds a needed key without any sum, or returns nothing. A clock that makes no lap turns only as far as 12,
// so a key that turns such a clock at 12 is ruled out. If that leaves one key for the turns of another, it is needed.
func (k Keypad) byEye(b Board, solution Solution, crossed KeySet) []Step {
	lapping := k.lapping(solution)
	done := b.atTwelve() &^ lapping
	ruledOut := k.turning(done)

	var out, press Step
	least := math.MaxInt
	for c := range ClockCount {
		for other := range ClockCount {
			step, holds := k.needOf(b, c, other)
			left := step.Keys &^ ruledOut
			if !holds || lapping.Turns(c) || lapping.Turns(other) || left.size() != 1 {
				continue
			}
			rivals := step.Keys & ruledOut
			atTwelve := k.fewestRulingOut(rivals.Keys(), done)
			// One clock is easier to check than two, and after that fewer clocks at 12 and fewer keys are easier.
			if effort := 100*step.Other.size() + 10*atTwelve.size() + rivals.size(); effort < least {
				least = effort
				out = Step{Kind: AtTwelve, Keys: rivals &^ crossed}
				press = step
				press.Keys = left
			}
		}
	}
	switch {
	case press.Keys == 0:
		return nil
	case out.Keys == 0:
		return []Step{press}
	}
	out.Clocks = k.fewestRulingOut(out.Keys.Keys(), done)
	return []Step{out, press}
}

// needOf reports whether c needs more turns than other, or any at all if they are the same clock.
// The step holds every key that could make those turns.
func (k Keypad) needOf(b Board, c, other Clock) (Step, bool) {
	keys := k.turning(1 << c)
	if c == other {
		return Step{Kind: OneClock, Keys: keys, Presses: b.needs(c), Clocks: 1 << c}, b.needs(c) > 0
	}
	keys &^= k.turning(1 << other)
	return Step{Kind: NeedsMore, Keys: keys, Presses: 1, Clocks: 1 << c, Other: 1 << other}, b.needs(c) > b.needs(other)
}

// lapping returns the clocks that go all the way round during a solution.
func (k Keypad) lapping(solution Solution) (clocks Key) {
	for c := range ClockCount {
		turns := 0
		for i, key := range k.keys() {
			if key.Turns(c) {
				turns += solution.Presses(Move(i + 1))
			}
		}
		if turns >= 4 {
			clocks |= 1 << c
		}
	}
	return clocks
}

// fewestRulingOut returns the smallest subset of the clocks in done of which each of the keys turns one.
func (k Keypad) fewestRulingOut(keys []Move, done Key) Key {
	best := done
	for subset := done; subset != 0; {
		subset = (subset - 1) & done
		escapes := func(m Move) bool { return k.Key(m)&subset == 0 }
		if subset.size() <= best.size() && !slices.ContainsFunc(keys, escapes) {
			best = subset
		}
	}
	return best
}

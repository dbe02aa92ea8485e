package solver

import (
	"math"
	"slices"
)

// A Link is one step of a deduction. Its clue is the turns of the clocks in Add
// less those in Subtract, modulo 4: one clock, one less another, or two less a
// third. On a solved board every clue is 0.
//
// Move is the only unsettled key that changes the clue, so it must bring the clue
// to 0 by itself. A press raises the clue by one, with one exception: it lowers a
// clue of three clocks by one if it turns Subtract and neither of Add.
type Link struct {
	Move          Move
	Add, Subtract Key
	Presses       int // how often Move is needed; 0 rules it out
}

// Advice is a press that lowers par by one, and the reason for it.
type Advice struct {
	Move Move
	// Chain rules keys out one by one, until its last link shows that Move is needed.
	// So every clue can be read off the board as it stands. It is empty if no chain works.
	Chain []Link
	// Trusted are keys that Chain assumes to be ruled out, because the solver found a
	// shortest solution without them. They are in ascending order.
	Trusted []Move
}

// Hint returns the advice with the fewest trusted keys, then the shortest chain,
// then the smallest clues. Where [Keypad.Clues] is not 0 there is always a chain and
// nothing to trust, and where it is 2 no clue has three clocks. Hint reports false
// if b is solved or has no solution.
func (k Keypad) Hint(b Board) (Advice, bool) {
	if k.Clues() == 2 {
		return k.HintWith(b, 2, nil)
	}
	return k.HintWith(b, 3, nil)
}

// HintWith is like [Keypad.Hint], but uses clues of at most one, two or three clocks. It gives no
// reason for the keys in crossedOut, as long as they are really not needed. Any that are needed count as open.
func (k Keypad) HintWith(b Board, clocks int, crossedOut []Move) (Advice, bool) {
	solution, _ := k.Solve(b)
	if solution == 0 {
		return Advice{}, false
	}
	var unused moveSet
	for i := range k.Len() {
		if solution.Presses(Move(i+1)) == 0 {
			unused |= 1 << i
		}
	}
	known := setOf(crossedOut) & unused
	clues := k.cluesWithout(known, clocks)
	// Drop the clues that two needed keys change, because they cannot decide either key before the first press.
	clues = slices.DeleteFunc(clues, func(c clue) bool { return c.byOne == 0 || (c.changedBy&^unused).size() > 1 })

	var advice Advice
	for _, step := range cheapestWay(clues, unused&^known) {
		m := step.key.first()
		if step.clue == onTrust {
			advice.Trusted = append(advice.Trusted, m)
			continue
		}
		advice.Move = m
		advice.Chain = append(advice.Chain, k.link(m, clues[step.clue], solution))
	}
	if advice.Chain == nil {
		advice.Move = (^unused).first()
	}
	slices.Sort(advice.Trusted)
	return advice, true
}

// Settle returns the smallest clue, of at most so many clocks, that says how often m is needed on b.
// The keys in crossedOut must not be needed. It reports false if there is no such clue.
func (k Keypad) Settle(b Board, m Move, clocks int, crossedOut []Move) (Link, bool) {
	solution, solvable := k.Solve(b)
	for _, c := range k.cluesWithout(setOf(crossedOut), clocks) {
		if solvable && c.settles(0) == setOf([]Move{m}) {
			return k.link(m, c, solution), true
		}
	}
	return Link{}, false
}

// link turns a clue into a Link. For two clocks, it orders them so that m turns the one in Add.
func (k Keypad) link(m Move, c clue, solution Solution) Link {
	if c.size() == 2 && k.Key(m)&c.add == 0 {
		c.add, c.subtract = c.subtract, c.add
	}
	return Link{m, c.add, c.subtract, solution.Presses(m)}
}

// A settling is one step in deciding the keys. It names the index of the clue
// that decides its key, or onTrust if there is no clue.
type settling struct {
	key  moveSet
	clue int16
	cost int32 // of the whole way so far
}

const onTrust = -1

// These costs rank the hints. Fewer trusted keys matter most, then fewer links, and then fewer clocks in the clues.
const (
	trustCost = 1 << 16
	linkCost  = 1 << 8
)

// cheapestWay rules out unused keys until a clue shows that another key is needed. It finds the cheapest
// such path through the subsets of unused, and returns nothing if there is none.
func cheapestWay(clues []clue, unused moveSet) (way []settling) {
	if !slices.ContainsFunc(clues, func(c clue) bool { return c.settles(unused) != 0 }) {
		return nil
	}
	var into [1 << MaxKeys]settling // the last step of the cheapest way to each set
	best, bestFrom := settling{cost: math.MaxInt32}, moveSet(0)
	offer := func(from moveSet, step settling) {
		step.cost += into[from].cost
		if step.key&unused == 0 {
			if step.cost < best.cost {
				best, bestFrom = step, from
			}
		} else if to := &into[from|step.key]; to.key == 0 || step.cost < to.cost {
			*to = step
		}
	}
	// In ascending order, a set comes after all of its subsets.
	for settled := range unused + 1 {
		reached := settled == 0 || into[settled].key != 0
		if !reached || into[settled].cost+linkCost >= best.cost {
			continue
		}
		for i, c := range clues {
			if key := c.settles(settled); key != 0 {
				offer(settled, settling{key, int16(i), linkCost + int32(c.size())})
			}
		}
		for open := unused &^ settled; open != 0; open &= open - 1 {
			offer(settled, settling{open & -open, onTrust, trustCost})
		}
	}
	way = append(way, best)
	for settled := bestFrom; settled != 0; settled &^= into[settled].key {
		way = append(way, into[settled])
	}
	slices.Reverse(way)
	return way
}

package solver

import (
	"math"
	"slices"
)

// A clue is the turns of the clocks in add less those in subtract, modulo 4: one clock, one less another, or two
// less a third. It is 0 on a solved board. So if only one open key changes it, that key must bring it to 0.
type clue struct {
	add, subtract Key
	changedBy     KeySet
	byOne         KeySet // the keys that raise or lower it by one, and not by two
}

func (c clue) size() int { return (c.add | c.subtract).size() }

// settles returns the key whose count the clue decides, given that the keys in
// settled are already decided. It returns zero if there is none.
func (c clue) settles(settled KeySet) KeySet {
	if open := c.changedBy &^ settled; open&(open-1) == 0 {
		return open & c.byOne
	}
	return 0
}

// cluesUpTo holds how many clues have at most one, two or three clocks.
var cluesUpTo = [...]int{1: 9, 2: 9 + 36, 3: 9 + 36 + 36*7}

// A ClueList holds some of a keypad's clues. Each is a sum of clocks that can show how often one key is pressed.
type ClueList []clue

// CluesOf lists the clues of at most one, two or three clocks, smallest first. It lists A minus B, but not B minus A.
func (k Keypad) CluesOf(clocks int) ClueList {
	var turnedBy [ClockCount]KeySet
	for c := range ClockCount {
		turnedBy[c] = k.turning(1 << c)
	}
	clues := make([]clue, cluesUpTo[3])
	pair, triple := cluesUpTo[1], cluesUpTo[2]
	for a, byA := range turnedBy {
		clues[a] = clue{1 << a, 0, byA, byA}
		for b := a + 1; b < len(turnedBy); b++ {
			byB := turnedBy[b]
			clues[pair] = clue{1 << a, 1 << b, byA ^ byB, byA ^ byB}
			pair++
			for c, byC := range turnedBy {
				if c != a && c != b {
					odd := byA ^ byB ^ byC
					clues[triple] = clue{1<<a | 1<<b, 1 << c, odd | byA&byB, odd}
					triple++
				}
			}
		}
	}
	return clues[:cluesUpTo[clocks]]
}

// Clues grades the keypad: 2 if clues of one or two clocks settle every key, 3 if
// that needs a clue of three, and 0 if no chain of clues does.
func (k Keypad) Clues() int {
	clues := k.CluesOf(3)
	for clocks := 2; clocks <= 3; clocks++ {
		if clues[:cluesUpTo[clocks]].SettleAll().size() == k.Len() {
			return clocks
		}
	}
	return 0
}

// Settle returns the keys whose presses one of the clues decides, once those of the settled keys are known.
func (clues ClueList) Settle(settled KeySet) (keys KeySet) {
	for _, c := range clues {
		keys |= c.settles(settled)
	}
	return keys
}

// SettleAll returns every key that a chain of the clues settles. Settling a key never spoils a clue for another, so the order does not matter.
func (clues ClueList) SettleAll() (settled KeySet) {
	for more := clues.Settle(0); more != 0; more = clues.Settle(settled) {
		settled |= more
	}
	return settled
}

// stepOf returns the step in which a clue settles a key.
func (k Keypad) stepOf(c clue, key Move, solution Solution) Step {
	kinds := [...]Kind{1: OneClock, 2: TwoClocks, 3: ThreeClocks}
	step := Step{Kind: kinds[c.size()], Keys: SetOf(key), Presses: solution.Presses(key), Clocks: c.add, Other: c.subtract}
	if step.Kind == TwoClocks && k.Key(key)&c.add == 0 {
		step.Clocks, step.Other = c.subtract, c.add
	}
	return step
}

// byClues uses a clue of three clocks only where smaller ones fail. If even that is not enough, its first step is [Searched].
func (k Keypad) byClues(solution Solution, crossed KeySet, style Style) []Step {
	clocks := 2
	if style == ByOneClock {
		clocks = 1
	}
	for ; ; clocks++ {
		if steps := k.chain(solution, crossed, clocks); steps[0].Kind != Searched || clocks == 3 {
			return steps
		}
	}
}

// chain rules keys out one by one, until a clue of at most so many clocks shows that a key is needed.
// So every clue can be read off the board as it stands. The keys that it must take on trust come first.
func (k Keypad) chain(solution Solution, crossed KeySet, clocks int) (steps []Step) {
	needed := solution.keys()
	unused := k.turning(allClocks) &^ needed
	// Drop the clues that two needed keys change, because they cannot decide either key before the first press.
	clues := slices.DeleteFunc(k.CluesOf(clocks), func(c clue) bool { return c.byOne&^crossed == 0 || (c.changedBy&needed).size() > 1 })
	if clues.Settle(unused) == 0 {
		key := needed.first()
		return []Step{{Kind: Searched, Keys: SetOf(key), Presses: solution.Presses(key)}}
	}
	var trusted KeySet
	for _, link := range cheapestWay(clues, crossed, unused&^crossed) {
		if link.clue == onTrust {
			trusted |= link.key
		} else {
			steps = append(steps, k.stepOf(clues[link.clue], link.key.first(), solution))
		}
	}
	if trusted != 0 {
		return append([]Step{{Kind: Searched, Keys: trusted}}, steps...)
	}
	return steps
}

// A link decides one key of a chain. It names the index of its clue, or onTrust if there is no clue.
type link struct {
	key  KeySet
	clue int16
	cost int32 // of the whole way so far
}

const onTrust = -1

// These costs rank the chains. Fewer trusted keys matter most, then fewer links, and then fewer clocks in the clues.
const (
	trustCost = 1 << 16
	linkCost  = 1 << 8
)

// cheapestWay rules out unused keys until a clue shows that another key is needed.
// It finds the cheapest such path through the subsets of unused. There must be one.
func cheapestWay(clues []clue, crossed, unused KeySet) []link {
	var into [2 << MaxKeys]link // the last link of the cheapest way to each set
	best, bestFrom := link{cost: math.MaxInt32}, KeySet(0)
	offer := func(from KeySet, next link) {
		next.cost += into[from].cost
		if next.key&unused == 0 {
			if next.cost < best.cost {
				best, bestFrom = next, from
			}
		} else if to := &into[from|next.key]; to.key == 0 || next.cost < to.cost {
			*to = next
		}
	}
	// In ascending order, a set comes after all of its subsets.
	for settled := range unused + 1 {
		reached := settled == 0 || into[settled].key != 0
		if !reached || into[settled].cost+linkCost >= best.cost {
			continue
		}
		for i, c := range clues {
			if key := c.settles(settled | crossed); key != 0 {
				offer(settled, link{key, int16(i), linkCost + int32(c.size())})
			}
		}
		for open := unused &^ settled; open != 0; open &= open - 1 {
			offer(settled, link{open & -open, onTrust, trustCost})
		}
	}
	way := []link{best}
	for settled := bestFrom; settled != 0; settled &^= into[settled].key {
		way = append(way, into[settled])
	}
	slices.Reverse(way)
	return way
}

package game

import (
	"math/bits"
	"sync/atomic"

	"clocksbot/solver"
)

// wildWeek holds each weekday's recipe from Monday.
var wildWeek = [7]solver.Recipe{
	wild(4, 4, 0, 2),
	wild(5, 5, 0, 2),
	wild(6, 6, anyLaps, 2),
	wild(7, 7, anyLaps, 2),
	wild(8, 8, anyLaps, 2),
	wild(8, 8, anyLaps, 3),
	wild(9, 9, anyLaps, 3),
}

type wildPuzzle struct {
	number Puzzle
	keypad solver.Keypad
	board  solver.Board
}

// recentWild caches recent puzzles, each in the slot given by its number modulo the array's length.
var recentWild [64]atomic.Pointer[wildPuzzle]

// wild returns the keypad and board of the Wild daily. Every installation must
// agree on them for ever: nothing that decides them may change.
func (p Puzzle) wild() (solver.Keypad, solver.Board) {
	slot := &recentWild[uint(p)%uint(len(recentWild))]
	wild := slot.Load()
	if wild == nil || wild.number != p {
		wild = p.dealWild()
		slot.Store(wild)
	}
	return wild.keypad, wild.board
}

func (p Puzzle) dealWild() *wildPuzzle {
	recipe, intN := wildWeek[(p%7+6)%7], splitMix(scramble(uint64(p)))
	for {
		keypad, board := recipe.Deal(intN)
		solution, _ := keypad.Solve(board)
		if isVaried(solution) && opensSoon(keypad, solution, recipe.Clues) && (recipe.Clues == 2 || turnsOnThreeClocks(keypad, solution)) {
			return &wildPuzzle{p, keypad, board}
		}
	}
}

// splitMix returns the SplitMix64 stream of a seed, as numbers in [0, n).
func splitMix(state uint64) func(n int) int {
	return func(n int) int {
		drawn := scramble(state)
		state += 0x9E3779B97F4A7C15
		return int(drawn % uint64(n))
	}
}

// These measures choose the Wild daily, so they must never change. They do not
// use the solver's hints, which are free to improve.

// isVaried reports whether the solution uses many different keys, with no key making more than half of the presses.
func isVaried(solution solver.Solution) bool {
	par, keys, most := 0, 0, 0
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		presses := solution.Presses(m)
		par, keys, most = par+presses, keys+min(presses, 1), max(most, presses)
	}
	return 2*keys > par && 2*most <= par
}

// A clueKeys says which keys change one clue. Bit m stands for key m.
type clueKeys struct {
	changing uint
	byOne    uint // those that change it by one quarter turn, and not by two
}

// settles returns the only remaining key that changes the clue, if there is one and
// it can bring the clue to zero. Otherwise it returns zero.
func (c clueKeys) settles(open uint) uint {
	if bits.OnesCount(c.changing&open) != 1 {
		return 0
	}
	return c.byOne & open
}

// allKeys has the bits of the nine keys.
const allKeys uint = 1<<(solver.LastMove+1) - 1<<solver.FirstMove

// cluesUpTo lists a keypad's clues of at most two or three clocks.
func cluesUpTo(clocks int, keypad solver.Keypad) (clues []clueKeys) {
	var turnedBy [solver.ClockCount]uint
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		for c := range solver.ClockCount {
			if keypad.Key(m).Turns(c) {
				turnedBy[c] |= 1 << m
			}
		}
	}
	for a, byA := range turnedBy {
		clues = append(clues, clueKeys{byA, byA})
		for b, byB := range turnedBy[:a] {
			clues = append(clues, clueKeys{byA ^ byB, byA ^ byB})
			for c, byC := range turnedBy {
				if odd := byA ^ byB ^ byC; clocks == 3 && c != a && c != b {
					clues = append(clues, clueKeys{odd | byA&byB, odd})
				}
			}
		}
	}
	return clues
}

// opensSoon reports whether a player finds a first press after crossing out at most two keys.
func opensSoon(keypad solver.Keypad, solution solver.Solution, clocks int) bool {
	clues := cluesUpTo(clocks, keypad)
	var findsPress func(open uint, mayCrossOut int) bool
	findsPress = func(open uint, mayCrossOut int) bool {
		var settled uint
		for _, clue := range clues {
			settled |= clue.settles(open)
		}
		for m := solver.FirstMove; m <= solver.LastMove; m++ {
			if settled>>m&1 == 1 && (solution.Presses(m) > 0 || mayCrossOut > 0 && findsPress(open&^(1<<m), mayCrossOut-1)) {
				return true
			}
		}
		return false
	}
	return findsPress(allKeys, 2)
}

// turnsOnThreeClocks reports whether the board really needs a clue of three clocks: smaller clues
// give a start, and then run out while too many presses are left to guess.
func turnsOnThreeClocks(keypad solver.Keypad, solution solver.Solution) bool {
	open := leftBySmallClues(keypad)
	made, left := 0, 0
	for _, m := range solution.Moves() {
		if open>>m&1 == 0 {
			made++
		} else {
			left++
		}
	}
	return made >= 1 && left >= 4
}

// leftBySmallClues returns the bits of the keys that clues of one or two clocks cannot settle.
func leftBySmallClues(keypad solver.Keypad) uint {
	clues, open := cluesUpTo(2, keypad), allKeys
	for before := uint(0); before != open; {
		before = open
		for _, clue := range clues {
			open &^= clue.settles(open)
		}
	}
	return open
}

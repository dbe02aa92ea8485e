package game

import (
	"slices"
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

// These measures choose the Wild daily, so they must never change. They use the
// solver's clues, which are facts about a keypad, but not its hints, which are free to improve.

// isVaried reports whether the solution uses many different keys, with no key making more than half of the presses.
func isVaried(solution solver.Solution) bool {
	par, keys, most := 0, 0, 0
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		presses := solution.Presses(m)
		par, keys, most = par+presses, keys+min(presses, 1), max(most, presses)
	}
	return 2*keys > par && 2*most <= par
}

// opensSoon reports whether a player finds a first press after crossing out at most two keys.
func opensSoon(keypad solver.Keypad, solution solver.Solution, clocks int) bool {
	clues := keypad.CluesOf(clocks)
	var findsPress func(crossed solver.KeySet, mayCrossOut int) bool
	findsPress = func(crossed solver.KeySet, mayCrossOut int) bool {
		return slices.ContainsFunc(clues.Settle(crossed).Keys(), func(key solver.Move) bool {
			return solution.Presses(key) > 0 || mayCrossOut > 0 && findsPress(crossed|solver.SetOf(key), mayCrossOut-1)
		})
	}
	return findsPress(0, 2)
}

// turnsOnThreeClocks reports whether the board really needs a clue of three clocks: smaller clues
// give a start, and then run out while too many presses are left to guess.
func turnsOnThreeClocks(keypad solver.Keypad, solution solver.Solution) bool {
	presses := solution.Moves()
	left := slices.DeleteFunc(solution.Moves(), keypad.CluesOf(2).SettleAll().Has)
	return len(left) < len(presses) && len(left) >= 4
}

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

// recentWild remembers one puzzle for each remainder of its number.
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
		if isVaried(solution) && opensSoon(keypad, board) && (recipe.Clues == 2 || turnsOnThreeClocks(keypad, solution)) {
			return &wildPuzzle{p, keypad, board}
		}
	}
}

// isVaried reports whether most presses are a key's first, and no key makes most of them.
func isVaried(solution solver.Solution) bool {
	par, keys, most := 0, 0, 0
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		presses := solution.Presses(m)
		par, keys, most = par+presses, keys+min(presses, 1), max(most, presses)
	}
	return 2*keys > par && 2*most <= par
}

// opensSoon reports whether a first press follows from ruling out two keys at most.
func opensSoon(keypad solver.Keypad, board solver.Board) bool {
	advice, _ := keypad.Hint(board)
	return len(advice.Chain) <= 3
}

// turnsOnThreeClocks reports whether smaller clues give the player a start, and
// then run out while too many presses are left to see at a glance.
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

// leftBySmallClues sets bit m for each move m that clues of one or two clocks cannot settle.
func leftBySmallClues(keypad solver.Keypad) (open uint) {
	// The extra clock never turns, so its difference from another is that clock alone.
	var turnedBy [solver.ClockCount + 1]uint
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		open |= 1 << m
		for c := range solver.ClockCount {
			if keypad.Key(m).Turns(c) {
				turnedBy[c] |= 1 << m
			}
		}
	}
	for before := uint(0); before != open; {
		before = open
		for c, one := range turnedBy {
			for _, other := range turnedBy[:c] {
				if changing := (one ^ other) & open; bits.OnesCount(changing) == 1 {
					open &^= changing
				}
			}
		}
	}
	return open
}

// splitMix returns the SplitMix64 stream of a seed, as numbers in [0, n).
func splitMix(state uint64) func(n int) int {
	return func(n int) int {
		drawn := scramble(state)
		state += 0x9E3779B97F4A7C15
		return int(drawn % uint64(n))
	}
}

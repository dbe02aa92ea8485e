package game

import (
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

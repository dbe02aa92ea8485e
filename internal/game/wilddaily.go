package game

import (
	"math"
	"sync/atomic"

	"clocksbot/solver"
)

// wildWeek holds each weekday's recipe from Monday.
var wildWeek = [7]solver.Recipe{
	{Class: solver.Class{MinPar: 4, MaxPar: 4}, Clues: 2},
	{Class: solver.Class{MinPar: 5, MaxPar: 5}, Clues: 2},
	{Class: solver.Class{MinPar: 6, MaxPar: 6, MaxLaps: math.MaxInt}, Clues: 2},
	{Class: solver.Class{MinPar: 7, MaxPar: 7, MaxLaps: math.MaxInt}, Clues: 2},
	{Class: solver.Class{MinPar: 8, MaxPar: 8, MaxLaps: math.MaxInt}, Clues: 2},
	{Class: solver.Class{MinPar: 8, MaxPar: 8, MaxLaps: math.MaxInt}, Clues: 3},
	{Class: solver.Class{MinPar: 9, MaxPar: 9, MaxLaps: math.MaxInt}, Clues: 3},
}

type wildPuzzle struct {
	number Puzzle
	keypad solver.Keypad
	board  solver.Board
}

// recentWild remembers one puzzle for each remainder of its number.
var recentWild [64]atomic.Pointer[wildPuzzle]

// Wild returns the keypad and board of the Wild daily. Every installation must
// agree on them for ever: nothing that decides them may change.
func (p Puzzle) Wild() (solver.Keypad, solver.Board) {
	slot := &recentWild[uint(p)%uint(len(recentWild))]
	wild := slot.Load()
	if wild == nil || wild.number != p {
		wild = p.dealWild()
		slot.Store(wild)
	}
	return wild.keypad, wild.board
}

func (p Puzzle) dealWild() *wildPuzzle {
	recipe := wildWeek[(p%7+6)%7]
	keypad, board := recipe.Deal(splitMix(scramble(uint64(p))))
	return &wildPuzzle{p, keypad, board}
}

// splitMix returns the SplitMix64 stream of a seed, as numbers in [0, n).
func splitMix(state uint64) func(n int) int {
	return func(n int) int {
		drawn := scramble(state)
		state += 0x9E3779B97F4A7C15
		return int(drawn % uint64(n))
	}
}

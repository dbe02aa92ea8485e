package game

import (
	"slices"
	"time"

	"clocksbot/solver"
)

// A Difficulty names a class of boards. The values are stored, and are the
// choices of the difficulty option.
type Difficulty string

// The difficulties.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
	Expert Difficulty = "expert"
)

// Difficulties lists them from the easiest.
func Difficulties() []Difficulty { return []Difficulty{Easy, Medium, Hard, Expert} }

var difficultyClasses = map[Difficulty]solver.Class{
	Easy:   {MinPar: 3, MaxPar: 4},
	Medium: {MinPar: 5, MaxPar: 6},
	Hard:   {MinPar: 6, MaxPar: 8, MinLaps: 1, MaxLaps: 2},
	Expert: {MinPar: 10, MaxPar: 27, MaxLaps: anyLaps},
}

// Deal picks a board at random, but never one that is a daily puzzle somewhere now.
func (d Difficulty) Deal(intN func(int) int, now time.Time) (solver.Board, error) {
	return difficultyClasses[d].Deal(intN, currentBoards(now)...)
}

// NewArchive returns an unranked game of a past puzzle.
func (v Variant) NewArchive(origin Origin, puzzle Puzzle) Game {
	g := v.Daily(puzzle).Begin(origin, Archive)
	g.Puzzle = puzzle
	return g
}

// Harder returns the next difficulty, and false if there is none.
func (d Difficulty) Harder() (Difficulty, bool) {
	all := Difficulties()
	next := slices.Index(all, d) + 1
	return all[min(next, len(all)-1)], 0 < next && next < len(all)
}

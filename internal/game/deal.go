package game

import (
	"math"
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
	Expert: {MinPar: 10, MaxPar: 27, MaxLaps: math.MaxInt},
}

// Deal picks a board at random, but never one that is a daily puzzle somewhere now.
func (d Difficulty) Deal(intN func(int) int, now time.Time) (solver.Board, error) {
	return difficultyClasses[d].Deal(intN, CurrentBoards(now)...)
}

// NewArchive returns an unranked game of a past puzzle.
func NewArchive(origin Origin, puzzle Puzzle) Game {
	g := New(origin, Archive, puzzle.Board())
	g.Puzzle = puzzle
	return g
}

// LessonCount is the number of lessons.
const LessonCount = 5

// lessonSolutions gives each lesson's board by the moves that solve it.
var lessonSolutions = [LessonCount][]solver.Move{
	{1},
	{1, 3},
	{1, 1, 5, 9},
	{2, 2, 7},
	{1, 2, 3, 3, 4, 4, 5, 8, 9, 9},
}

// NewLesson returns the game of a lesson from 1 to [LessonCount].
func NewLesson(origin Origin, lesson int) Game {
	board := solver.Solved
	for _, m := range lessonSolutions[lesson-1] {
		board = board.Apply(m, m, m)
	}
	g := New(origin, Lesson, board)
	g.Lesson = lesson
	return g
}

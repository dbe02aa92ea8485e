package game

import (
	"slices"

	"clocksbot/solver"
)

// A lesson's id is stored and stands in buttons, so it never changes. Its place in the course may.
type lesson struct {
	id       int
	solution []solver.Move // gives the board
}

var course = [...]lesson{
	{1, []solver.Move{1}},                            // one move
	{2, []solver.Move{3, 4, 4}},                      // ruling keys out
	{6, []solver.Move{3, 4, 7, 7}},                   // comparing two clocks
	{7, []solver.Move{1, 5, 9, 9}},                   // laps: E shows 12, and goes all the way round
	{3, []solver.Move{1, 1, 5, 9}},                   // corners and centre
	{4, []solver.Move{2, 2, 7}},                      // the edge sum
	{5, []solver.Move{1, 2, 3, 3, 4, 4, 5, 8, 9, 9}}, // the whole method
}

// LessonCount is the number of lessons, whose ids run from 1.
const LessonCount = len(course)

// Lessons lists the ids of the lessons in the order that they are taught.
func Lessons() []int {
	ids := make([]int, len(course))
	for i, l := range course {
		ids[i] = l.id
	}
	return ids
}

// NewLesson returns the game of the lesson with an id from 1 to [LessonCount].
func NewLesson(origin Origin, id int) Game {
	board := solver.Solved
	for _, m := range course[slices.Index(Lessons(), id)].solution {
		board = board.Apply(m, m, m)
	}
	g := New(origin, Lesson, board)
	g.Lesson = id
	return g
}

// NextLesson returns the first lesson that is not among those solved, and false if there is none.
func NextLesson(solved []int) (int, bool) {
	for _, l := range course {
		if !slices.Contains(solved, l.id) {
			return l.id, true
		}
	}
	return course[0].id, false
}

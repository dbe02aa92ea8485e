package game

import (
	"slices"

	"clocksbot/solver"
)

// A lesson's id is stored and stands in buttons, so it never changes. Its place in the course may.
type lesson struct {
	id       int
	solution []solver.Move // gives the board
	keys     string        // of a Wild keypad; otherwise it is the classic one
}

var course = [...]lesson{
	{id: 1, solution: []solver.Move{1}},                            // one move
	{id: 2, solution: []solver.Move{3, 4, 4}},                      // ruling keys out
	{id: 6, solution: []solver.Move{3, 4, 7, 7}},                   // comparing two clocks
	{id: 7, solution: []solver.Move{1, 5, 9, 9}},                   // laps: E shows 12, and goes all the way round
	{id: 3, solution: []solver.Move{1, 1, 5, 9}},                   // corners and centre
	{id: 4, solution: []solver.Move{2, 2, 7}},                      // the edge sum
	{id: 5, solution: []solver.Move{1, 2, 3, 3, 4, 4, 5, 8, 9, 9}}, // the whole method
	{id: WildLesson, solution: []solver.Move{2, 2, 4, 6}, keys: "ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI"},
}

// WildLesson is the id of the lesson on Wild's clues.
const WildLesson = 8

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
	l := course[slices.Index(Lessons(), id)]
	var deal Deal
	if l.keys != "" {
		deal.Variant = Wild
		deal.Keypad, _ = solver.ParseKeypad(l.keys) // The tests play every lesson.
	}
	for _, m := range l.solution {
		deal.Board = deal.Keypad.Apply(deal.Board, m, m, m)
	}
	g := deal.Begin(origin, Lesson)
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

package game

import (
	"slices"

	"clocksbot/solver"
)

// A lesson is one board of the course. Its id is stored and appears in button ids,
// so it never changes, but its place in the course may.
type lesson struct {
	id       int
	solution []solver.Move // gives the board
	keys     string        // of a Wild keypad; otherwise it is the classic one
	style    solver.Style  // of its hints
}

var course = [...]lesson{
	{id: 1, solution: []solver.Move{1}},                                                // one press
	{id: 2, solution: []solver.Move{3, 4, 4}},                                          // keys that are not needed
	{id: 6, solution: []solver.Move{3, 4, 7, 7}},                                       // comparing two clocks
	{id: LapsLesson, solution: []solver.Move{1, 5, 9, 9}, style: solver.IgnoringLaps},  // E shows 12, and goes all the way round
	{id: 4, solution: []solver.Move{2, 4, 8}, style: solver.ByCounting},                // counting sideways hands
	{id: 3, solution: []solver.Move{1, 3, 5, 8, 9}, style: solver.ByCounting},          // corners and centre
	{id: 5, solution: []solver.Move{1, 1, 4, 5, 5, 6, 6, 9}, style: solver.ByCounting}, // hands that point down
	{id: WildLesson, solution: []solver.Move{1, 4, 4, 7}, keys: "ABEF CDEF BEF ADGH BEFH EFI EGH BEHI EFH", style: solver.ByOneClock},
	{id: 8, solution: []solver.Move{2, 2, 4, 6}, keys: "ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI"}, // two clocks
	{id: 10, solution: []solver.Move{4, 5, 9, 9}, keys: "ABE ABEF BCE ADGH EFGH BCF DEHI FGHI FHI"}, // three clocks
}

// The ids of the lesson that teaches laps, and of the first on Wild.
const (
	LapsLesson = 7
	WildLesson = 9
)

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
	l := lessonOf(id)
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
	return 0, false
}

// lessonOf returns the zero lesson for a game that is not one.
func lessonOf(id int) lesson {
	if at := slices.Index(Lessons(), id); at >= 0 {
		return course[at]
	}
	return lesson{}
}

func (g Game) style() solver.Style { return lessonOf(g.Lesson).style }

// IsOpenLesson reports whether the game is a lesson that can be taken up again.
// One that was begun on the board of an earlier release is not, because the lesson's text no longer fits it.
func (g Game) IsOpenLesson() bool {
	return g.Lesson != 0 && g.State().Status == Playing && g.Start == NewLesson(Origin{}, g.Lesson).Start
}

package game

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"clocksbot/solver"
)

// A Puzzle is the number of a daily puzzle, and so a calendar date.
// Puzzle 1 is Monday 2024-01-01.
type Puzzle int

const (
	firstPuzzleUnix = 1704067200
	secondsPerDay   = 24 * 60 * 60
)

// PuzzleAt returns the puzzle of the date that it is in z.
func PuzzleAt(now time.Time, z Zone) Puzzle { return puzzleOn(now.In(z.Location()).Date()) }

func puzzleOn(year int, month time.Month, day int) Puzzle {
	return Puzzle((time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()-firstPuzzleUnix)/secondsPerDay + 1)
}

// Date returns the puzzle's date, as its midnight in UTC.
func (p Puzzle) Date() time.Time {
	return time.Unix(firstPuzzleUnix+int64(p-1)*secondsPerDay, 0).UTC()
}

// Begins returns the first instant of the puzzle's date in z, which is not
// 00:00 where daylight saving skips midnight.
func (p Puzzle) Begins(z Zone) time.Time { return TimeOfDay(0).On(p, z) }

// Monday returns the first puzzle of p's week.
func (p Puzzle) Monday() Puzzle { return p - Puzzle((p.Date().Weekday()+6)%7) }

// FirstOfMonth returns the first puzzle of p's month.
func (p Puzzle) FirstOfMonth() Puzzle { return p - Puzzle(p.Date().Day()-1) }

// Board returns the puzzle's board. Every installation must agree on it for
// ever: nothing below may change.
func (p Puzzle) Board() solver.Board {
	boards := weekdayBoards()[p-p.Monday()]
	week := int(p.Monday()-1) / 7
	return boards[(week%len(boards)+len(boards))%len(boards)]
}

// weekdayBoards holds each weekday's boards from Monday, in the order that they
// are dealt. The classes are disjoint, and the smallest lasts 283 weeks.
var weekdayBoards = sync.OnceValue(func() (week [7][]solver.Board) {
	for day, class := range [7]solver.Class{
		{MinPar: 4, MaxPar: 4},
		{MinPar: 5, MaxPar: 5},
		{MinPar: 6, MaxPar: 6},
		{MinPar: 6, MaxPar: 6, MinLaps: 1, MaxLaps: 1},
		{MinPar: 7, MaxPar: 7, MaxLaps: 1},
		{MinPar: 8, MaxPar: 8, MaxLaps: 3},
		{MinPar: 9, MaxPar: 9, MaxLaps: 4},
	} {
		week[day] = slices.DeleteFunc(class.Boards(), func(b solver.Board) bool { return b == solver.Sample })
		slices.SortFunc(week[day], func(a, b solver.Board) int { return cmp.Compare(scramble(uint64(a)), scramble(uint64(b))) })
	}
	return week
})

// scramble is SplitMix64's output function. It is one-to-one, so there are no ties.
func scramble(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// currentBoards returns the boards that are today's puzzle in some zone.
func currentBoards(now time.Time) []solver.Board {
	var boards []solver.Board
	for _, p := range currentPuzzles(now) {
		boards = append(boards, p.Board())
	}
	return boards
}

// LatestPuzzle returns the puzzle of the zone that is furthest ahead. Anything stored about a later one was stored by a wrong clock.
func LatestPuzzle(now time.Time) Puzzle { return PuzzleAt(now.Add(14*time.Hour), Zone{}) }

// EarliestPuzzle returns the puzzle of the zone that is furthest behind.
func EarliestPuzzle(now time.Time) Puzzle { return PuzzleAt(now.Add(-12*time.Hour), Zone{}) }

func currentPuzzles(now time.Time) (puzzles []Puzzle) {
	for p := EarliestPuzzle(now); p <= LatestPuzzle(now); p++ {
		puzzles = append(puzzles, p)
	}
	return puzzles
}

// PuzzleNamed returns the puzzle that a name means to somebody whose puzzle is today.
// It refuses if that is before the first puzzle or after today's.
func PuzzleNamed(name PuzzleName, today Puzzle) (Puzzle, error) {
	puzzle := today - Puzzle(name.DaysAgo)
	switch {
	case name.Number > 0:
		puzzle = Puzzle(name.Number)
	case !name.Date.IsZero():
		puzzle = puzzleOn(name.Date.Date())
	}
	switch {
	case puzzle < 1:
		return 0, RefuseText("refuse.bad_puzzle", name.Text)
	case puzzle > today:
		return 0, RefuseText("refuse.future_puzzle", name.Text)
	}
	return puzzle, nil
}

// A PuzzleName is how somebody named a daily puzzle: by its number, by its date, or by
// how many days ago it was. The zero PuzzleName is today's.
type PuzzleName struct {
	Text    string // as it was typed
	Number  int
	Date    time.Time // its midnight in UTC
	DaysAgo int
}

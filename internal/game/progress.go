package game

import "slices"

// A Track is a numbered series that a player works through. The values are stored.
type Track string

const (
	// LessonTrack is the course of lessons.
	LessonTrack Track = "lessons"
	// FirstSolveTrack has one item, which any solve completes.
	FirstSolveTrack Track = "first_solve"
)

// SolvedAny reports whether the game's owner solved a board in it.
func (e Ending) SolvedAny() bool {
	return e.Game.Owner != 0 && (e.Status == Solved || e.Game.State().Cleared > 0)
}

// ArchiveTrack returns the track of the variant's past puzzles.
func (v Variant) ArchiveTrack() Track { return Track(v) + "archive" }

// Progress returns the item of a track that the ending completes, if any. A
// ranked solve has its [Result] instead.
func (e Ending) Progress() (Track, int, bool) {
	g := e.Game
	if g.Lesson != 0 {
		return LessonTrack, g.Lesson, e.Status == Solved
	}
	return g.Variant.ArchiveTrack(), int(g.Puzzle), e.Status == Solved && g.Puzzle != 0 && !gaveResult(g)
}

// NextUnsolved returns the first past puzzle after one that is not in the sorted
// list of those solved, going round to the start. It is zero if there is no other.
func NextUnsolved(solved []Puzzle, after, today Puzzle) Puzzle {
	for i := range today - 1 {
		next := (after+i)%(today-1) + 1
		if _, done := slices.BinarySearch(solved, next); !done && next != after {
			return next
		}
	}
	return 0
}

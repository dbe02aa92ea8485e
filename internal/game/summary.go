package game

import "time"

const (
	parPoints       = 10
	solvesPerFreeze = 7
	maxFreezes      = 2
)

// A Result is how a ranked daily ended.
type Result struct {
	Puzzle     Puzzle
	Par, Score int
	Solved     bool
}

// Crown reports whether the puzzle was solved at par.
func (r Result) Crown() bool { return r.Solved && r.Score == r.Par }

// Points returns 10 at par, one fewer for each point over, and at least 1 for a solve.
func (r Result) Points() int {
	if !r.Solved {
		return 0
	}
	return max(1, parPoints-(r.Score-r.Par))
}

// A Summary is a player's results added up, as they stood on the day Through.
type Summary struct {
	Played, Solved, Crowns, Points int
	Streak, BestStreak, Freezes    int
	Through                        Puzzle
}

// Summarize adds up results that are in the order of their puzzles.
func Summarize(results []Result) Summary { return summarize(results, func(Puzzle) {}) }

// summarize also reports each day that a freeze covered.
func summarize(results []Result, frozen func(Puzzle)) Summary {
	var s Summary
	for _, r := range results {
		s.Played++
		if !r.Solved {
			s = s.lapse(r.Puzzle+1, frozen)
			continue
		}
		s = s.lapse(r.Puzzle, frozen)
		s.Through = r.Puzzle
		s.Solved++
		s.Points += r.Points()
		if r.Crown() {
			s.Crowns++
		}
		s.Streak++
		s.BestStreak = max(s.BestStreak, s.Streak)
		if s.Streak%solvesPerFreeze == 0 {
			s.Freezes = min(s.Freezes+1, maxFreezes)
		}
	}
	return s
}

// lapse counts the days after Through and before until as missed.
func (s Summary) lapse(until Puzzle, frozen func(Puzzle)) Summary {
	for day := s.Through + 1; day < until && s.Streak > 0; day++ {
		if s.Freezes == 0 {
			s.Streak = 0
			break
		}
		s.Freezes--
		frozen(day)
	}
	s.Through = max(s.Through, until-1)
	return s
}

// A Day is what became of one puzzle in a player's calendar.
type Day uint8

// The kinds of day.
const (
	DayMissed Day = iota
	DayAhead
	DayOpen
	DayFrozen
	DayUnsolved
	DaySolved
	DayCrowned
)

// A Calendar is four weeks from a Monday, ending with the current week.
type Calendar struct {
	First Puzzle
	Days  [28]Day
}

// Calendar lays out the player's results, which are in the order of their puzzles.
func (p Player) Calendar(results []Result, now time.Time) Calendar {
	today := p.Today(now)
	c := Calendar{First: today.Monday() - 21}
	set := func(puzzle Puzzle, day Day) {
		if i := int(puzzle - c.First); 0 <= i && i < len(c.Days) {
			c.Days[i] = day
		}
	}
	for puzzle := today + 1; puzzle < today+7; puzzle++ {
		set(puzzle, DayAhead)
	}
	for _, r := range results {
		set(r.Puzzle, r.day())
	}
	frozen := func(puzzle Puzzle) { set(puzzle, DayFrozen) }
	summarize(results, frozen).lapse(p.horizon(now), frozen)
	set(p.Pending, DayOpen)
	if p.Summary.Through < today {
		set(today, DayOpen)
	}
	return c
}

func (r Result) day() Day {
	switch {
	case r.Crown():
		return DayCrowned
	case r.Solved:
		return DaySolved
	}
	return DayUnsolved
}

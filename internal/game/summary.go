package game

import "slices"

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

// Points returns 10 at par, one fewer for each extra press or hint, and at least 1 for a solve.
func (r Result) Points() int {
	if !r.Solved {
		return 0
	}
	return max(1, parPoints-(r.Score-r.Par))
}

// A Summary is a player's results added up, as they stood on the day Through.
// It holds all that is shown of them, so that nothing reads the history.
type Summary struct {
	Played, Solved, Crowns, Points int
	Streak, BestStreak, Freezes    int
	Over                           [5]int // solves at 1, 2, 3, 4, and 5 or more over par
	Through                        Puzzle
	Recent                         Days // ending with Through
}

// Summarize adds up results that are in the order of their puzzles.
func Summarize(results []Result) (s Summary) {
	for _, r := range results {
		s = s.lapse(r.Puzzle)
		s.Played++
		if r.Solved {
			s.solve(r)
		} else {
			s.miss(DayUnsolved)
		}
	}
	return s
}

// JustFrozen reports whether the streak is alive because a freeze covered the day Through or the day before it.
func (s Summary) JustFrozen() bool {
	return s.Streak > 0 && slices.Contains(s.Recent[len(s.Recent)-2:], DayFrozen)
}

func (s *Summary) solve(r Result) {
	s.Solved++
	s.Points += r.Points()
	s.Streak++
	s.BestStreak = max(s.BestStreak, s.Streak)
	if s.Streak%solvesPerFreeze == 0 {
		s.Freezes = min(s.Freezes+1, maxFreezes)
	}
	if r.Crown() {
		s.Crowns++
		s.pass(DayCrowned)
	} else {
		s.Over[min(r.Score-r.Par, len(s.Over))-1]++
		s.pass(DaySolved)
	}
}

func (s *Summary) miss(day Day) {
	if s.Freezes > 0 {
		s.Freezes--
		day = DayFrozen
	} else {
		s.Streak = 0
	}
	s.pass(day)
}

func (s *Summary) pass(day Day) {
	s.Through++
	copy(s.Recent[:], s.Recent[1:])
	s.Recent[len(s.Recent)-1] = day
}

// lapse counts the days after Through and before until as missed.
func (s Summary) lapse(until Puzzle) Summary {
	s.Through = max(s.Through, until-1-Puzzle(len(s.Recent)+maxFreezes)) // Skip ahead over a long absence, because missing further days would change nothing.
	for s.Through+1 < until {
		s.miss(DayMissed)
	}
	return s
}

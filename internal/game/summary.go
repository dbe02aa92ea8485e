package game

import (
	"slices"
	"time"
)

const (
	parPoints       = 10
	solvesPerFreeze = 7
	maxFreezes      = 2
	// LongestTime is the most that a daily puzzle counts for. So does one that was missed or not solved.
	LongestTime Seconds = 10 * 60
)

// Seconds are a length of time in whole seconds.
type Seconds int32

// A Result is how a ranked daily ended.
type Result struct {
	Puzzle     Puzzle
	Par, Score int
	Solved     bool
	Spared     Seconds // how far its time was under LongestTime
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

// A Day is what became of one puzzle in a player's calendar. The values are stored.
type Day uint8

// The kinds of day.
const (
	DayMissed Day = iota
	DayFrozen
	DayUnsolved
	DaySolved
	DayCrowned
	DayOpen
	DayAhead
	DayBefore // the player's first game came later
)

// Days are four weeks, oldest first.
type Days [28]Day

// A Calendar starts on a Monday and ends with the current week.
type Calendar struct {
	First Puzzle
	Days  Days
}

// Calendar lays out the player's last four weeks.
func (p Player) Calendar(now time.Time) Calendar {
	today, s := p.Today(now), p.Standing(now)
	c := Calendar{First: today.Monday() - 21}
	for i := range c.Days {
		switch puzzle := c.First + Puzzle(i); {
		case puzzle > today:
			c.Days[i] = DayAhead
		case puzzle > s.Through || puzzle == p.Pending:
			c.Days[i] = DayOpen
		case puzzle < p.First:
			c.Days[i] = DayBefore
		default:
			c.Days[i] = s.Recent[len(s.Recent)-1-int(s.Through-puzzle)]
		}
	}
	return c
}

// daysByMerit orders the kinds of day from the one that says least to the best result.
var daysByMerit = []Day{DayAhead, DayBefore, DayMissed, DayOpen, DayUnsolved, DayFrozen, DaySolved, DayCrowned}

// Merged returns the calendar with the better of its own and the other's result on each day.
func (c Calendar) Merged(other Calendar) Calendar {
	for i, day := range other.Days {
		at := i + int(other.First-c.First)
		if at >= 0 && at < len(c.Days) && slices.Index(daysByMerit, day) > slices.Index(daysByMerit, c.Days[at]) {
			c.Days[at] = day
		}
	}
	return c
}

package game

import (
	"slices"
	"time"
)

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

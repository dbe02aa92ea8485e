package game

import (
	"cmp"
	"slices"
	"time"

	"clocksbot/internal/zone"
)

// A View is what a leaderboard ranks. The values are stored, and are the
// choices of the view option.
type View string

// The views.
const (
	ViewToday  View = "today"
	ViewWeek   View = "week"
	ViewMonth  View = "month"
	ViewAll    View = "all"
	ViewStreak View = "streak"
	ViewRating View = "rating"
	ViewSprint View = "sprint" // the week's best
)

// Views lists them in the order that they are offered.
func Views() []View {
	return []View{ViewToday, ViewWeek, ViewMonth, ViewAll, ViewStreak, ViewRating, ViewSprint}
}

// Since returns the first puzzle of the view's period around today.
func (v View) Since(today Puzzle) Puzzle {
	switch v {
	case ViewToday:
		return today
	case ViewWeek, ViewSprint:
		return today.Monday()
	case ViewMonth:
		return today.FirstOfMonth()
	default:
		return 1
	}
}

// HasPeriod reports whether the view starts afresh every day, week or month.
func (v View) HasPeriod() bool { return v != ViewAll && v != ViewStreak && v != ViewRating }

// A Ranking names one leaderboard.
type Ranking struct {
	Guild   GuildID
	Variant Variant
	View    View
	Day     Puzzle    // any day of the view's period
	Zone    zone.Zone // the server's, in which a week of sprints begins
}

// Previous returns the ranking of the day, week or month before.
func (r Ranking) Previous() Ranking {
	r.Day = r.View.Since(r.Day) - 1
	return r
}

// Week returns when the ranking's week begins and ends.
func (r Ranking) Week() (from, until time.Time) {
	return r.Day.Monday().begins(r.Zone), (r.Day.Monday() + 7).begins(r.Zone)
}

// An Entry is one player's line on a leaderboard.
type Entry struct {
	Person
	Rank   int
	Total  int // points, days of streak, a rating, or boards in a sprint
	Crowns int
}

// Rank sorts entries, best first, and numbers them. Equal totals share a rank: 1, 1, 3.
func Rank(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(b.Total-a.Total, b.Crowns-a.Crowns, cmp.Compare(a.ID, b.ID))
	})
	for i := range entries {
		entries[i].Rank = i + 1
		if i > 0 && entries[i].Total == entries[i-1].Total {
			entries[i].Rank = entries[i-1].Rank
		}
	}
}

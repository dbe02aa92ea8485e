package game

import (
	"cmp"
	"slices"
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
)

// Views lists them in the order that they are offered.
func Views() []View { return []View{ViewToday, ViewWeek, ViewMonth, ViewAll, ViewStreak} }

// Since returns the first puzzle of the view's period around today.
func (v View) Since(today Puzzle) Puzzle {
	switch v {
	case ViewToday:
		return today
	case ViewWeek:
		return today.Monday()
	case ViewMonth:
		return today.FirstOfMonth()
	default:
		return 1
	}
}

// An Entry is one player's line on a leaderboard.
type Entry struct {
	Person
	Rank   int
	Total  int // points, or days of streak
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

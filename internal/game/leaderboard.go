package game

import (
	"cmp"
	"slices"
	"sort"
	"time"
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

// RanksPoints reports whether the view ranks the points of daily puzzles.
func (v View) RanksPoints() bool { return v != ViewStreak && v != ViewRating && v != ViewSprint }

// Shown returns the variant that the view shows when it is asked for one. Only points can be added together.
func (v View) Shown(asked Variant) Variant {
	if asked == Both && !v.RanksPoints() {
		return Classic
	}
	return asked
}

// A Ranking names one leaderboard.
type Ranking struct {
	Guild   GuildID
	Variant Variant
	View    View
	Day     Puzzle // any day of the view's period
	Zone    Zone   // the server's, in which a week of sprints begins
}

// Previous returns the ranking of the day, week or month before.
func (r Ranking) Previous() Ranking {
	r.Day = r.View.Since(r.Day) - 1
	return r
}

// Week returns when the ranking's week begins and ends.
func (r Ranking) Week() (from, until time.Time) {
	return r.Day.Monday().Begins(r.Zone), (r.Day.Monday() + 7).Begins(r.Zone)
}

// An Entry is one player's line on a leaderboard.
type Entry struct {
	Person
	Rank   int
	Total  int // points, days of streak, a rating, or boards in a sprint
	Crowns int
	Spared Seconds // as in [Result], in all
	// Faster says that this player is ahead of the next one only by time.
	Faster bool
}

// A Score is what a player is ranked by. A server may have very many.
type Score struct {
	Player        UserID
	Total, Crowns int32
	Spared        Seconds
}

// Compare is negative if s ranks above other: by a higher total, and then by less time. It is zero if they share a rank.
func (s Score) Compare(other Score) int {
	if s.Total != other.Total {
		return int(other.Total - s.Total)
	}
	return int(other.Spared - s.Spared)
}

// Standings are scores, best first. They are shared, and never changed.
type Standings []Score

// Rank sorts scores in place.
func Rank(scores []Score) Standings {
	slices.SortFunc(scores, func(a, b Score) int {
		if order := a.Compare(b); order != 0 { // This is faster than giving it to cmp.Or.
			return order
		}
		return cmp.Or(cmp.Compare(b.Crowns, a.Crowns), cmp.Compare(a.Player, b.Player))
	})
	return scores
}

// Entries returns up to n entries from a place on, without their names. Equal scores share a rank: 1, 1, 3.
func (s Standings) Entries(from, n int) []Entry {
	var entries []Entry
	for _, score := range s[min(from, len(s)):min(from+n, len(s))] {
		ahead := sort.Search(len(s), func(i int) bool { return s[i].Compare(score) >= 0 })
		next := sort.Search(len(s), func(i int) bool { return s[i].Compare(score) > 0 })
		entries = append(entries, Entry{
			Person: Person{ID: score.Player}, Rank: ahead + 1, Total: int(score.Total), Crowns: int(score.Crowns),
			Spared: score.Spared, Faster: next < len(s) && s[next].Total == score.Total,
		})
	}
	return entries
}

// Of returns a player's entry, in a list that is empty if they have none.
func (s Standings) Of(player UserID) []Entry {
	if at := slices.IndexFunc(s, func(score Score) bool { return score.Player == player }); at >= 0 {
		return s.Entries(at, 1)
	}
	return nil
}

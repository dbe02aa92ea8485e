package news

import (
	"clocksbot/internal/game"
)

const (
	// MaxChampions is how many of those who tie are stored, and get the role.
	MaxChampions = 25
	// namedChampions is how many of them the post names.
	namedChampions = 3
)

// A Contest is one server's week or month.
type Contest struct {
	Guild game.GuildID
	View  game.View
	Since game.Puzzle // its first day
}

// ContestBefore returns the last week or month that ended before a day.
func ContestBefore(guild game.GuildID, view game.View, day game.Puzzle) Contest {
	return Contest{guild, view, view.Since(view.Since(day) - 1)}
}

// Champions are the players with the most points in a contest, in both daily puzzles together, and of those the ones with the least time.
type Champions struct {
	Contest
	Points  int
	OnTime  bool         // somebody slower had as many points
	Count   int          // of all who tied
	Entries []game.Entry // at most MaxChampions
}

// Names returns the champions whom the post names.
func (c Champions) Names() Names {
	names := FirstNames(c.Entries, namedChampions)
	names.More = c.Count > len(names.Entries)
	return names
}

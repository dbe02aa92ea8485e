// Package news holds the rules of what the bot does without being asked: a server's daily post, its champions and
// their role, and reminders. It says what should be true at a time, and has no I/O and no clock.
package news

import (
	"slices"

	"clocksbot/internal/game"
)

// These say how many players a line of the post names, which keeps the post within a phone's screen.
const (
	NamedAtPar        = 4
	NamedForMilestone = 5
	namedInHeadlines  = 9 // in the lines of champions and milestones together
	mostTitles        = 2 // with more lines of champions and records, players' firsts are left out
)

// A Post is what a server's daily post says. It leaves out hidden, unlisted and departed players everywhere.
type Post struct {
	Day  game.Puzzle
	Ping game.RoleID // or zero

	Champions []Champions

	// These are about the day before. Each entry of Streaks has the streak's length as its total.
	Streaks, FirstPars, FirstSolves, AtPar Names
	Yesterday                              map[game.Variant]Tally
	ServerStreak                           int
	Records                                []game.Record

	Today map[game.Variant]Tally
}

// Named returns everyone whom the post names.
func (p Post) Named(guild game.GuildID) game.Members {
	named := game.Members{Guild: guild}
	for _, champions := range p.Champions {
		named.Add(champions.Names().Entries)
	}
	named.Add(slices.Concat(p.Streaks.Entries, p.FirstPars.Entries, p.FirstSolves.Entries, p.AtPar.Entries))
	return named
}

// Trimmed returns the post with fewer milestones and names, if the day has too much news to fit.
func (p Post) Trimmed() Post {
	if len(p.Champions)+len(p.Records) > mostTitles {
		p.FirstPars, p.FirstSolves = Names{}, Names{}
	}
	room := namedInHeadlines
	for _, champions := range p.Champions {
		room -= len(champions.Names().Entries)
	}
	for len(p.FirstSolves.Entries)+len(p.FirstPars.Entries)+len(p.Streaks.Entries) > room {
		longest := slices.MaxFunc([]*Names{&p.FirstSolves, &p.FirstPars, &p.Streaks}, func(a, b *Names) int { return len(a.Entries) - len(b.Entries) })
		if len(longest.Entries) <= 1 {
			break
		}
		*longest = FirstNames(longest.Entries, len(longest.Entries)-1)
	}
	return p
}

// A Tally counts one server's results in one daily puzzle.
type Tally struct {
	Played, Solved, AtPar int
}

// Names are the players whom one line names.
type Names struct {
	Entries   []game.Entry
	More      bool // there are others, for whom there is no room
	MoreTotal int  // the total of the first of those
}

// FirstNames keeps the first entry of each player, up to a limit.
func FirstNames(entries []game.Entry, limit int) (names Names) {
	for _, entry := range entries {
		switch {
		case slices.ContainsFunc(names.Entries, func(named game.Entry) bool { return named.ID == entry.ID }):
		case len(names.Entries) == limit:
			names.More, names.MoreTotal = true, entry.Total
			return names
		default:
			names.Entries = append(names.Entries, entry)
		}
	}
	return names
}

// StreakMilestone returns the length of a streak if reaching it is news, and otherwise zero.
func StreakMilestone(days int) int {
	if slices.Contains([]int{7, 30, 100, 365}, days) {
		return days
	}
	return 0
}

package game

import (
	"cmp"
	"slices"
	"time"
)

// A Placing is one racer's line in the standings.
type Placing struct {
	Person
	Rank   int // zero unless solved
	Status Status
	Score  int
	Time   time.Duration
}

// Standings lists those who solved the board by score and then time, followed by those still playing and then the
// rest. Stored places are kept, so nobody moves up when a faster racer deletes their data.
func (r Race) Standings(now time.Time) []Placing {
	var solved, playing, out []Placing
	for _, racer := range r.Racers {
		g := racer.Game
		p := Placing{Person: Person{g.Owner, racer.Name}, Rank: racer.Place, Status: g.Status(now), Score: g.State().Score, Time: g.timeTaken()}
		switch p.Status {
		case Solved:
			solved = append(solved, p)
		case Playing:
			playing = append(playing, p)
		default:
			out = append(out, p)
		}
	}
	compare := func(a, b Placing) int { return cmp.Or(a.Score-b.Score, cmp.Compare(a.Time, b.Time)) }
	slices.SortStableFunc(solved, compare)
	for i := range solved {
		rank := i + 1
		if i > 0 && compare(solved[i], solved[i-1]) == 0 {
			rank = solved[i-1].Rank
		}
		solved[i].Rank = cmp.Or(solved[i].Rank, rank)
	}
	return slices.Concat(solved, playing, out)
}

// timeTaken falls back on Discord's timestamps if the bot's clock was set back meanwhile.
func (g Game) timeTaken() time.Duration {
	if taken := g.ActedAt.Sub(g.StartedAt); taken >= 0 {
		return taken
	}
	return max(0, g.LastStep.Time().Sub(g.ID.Time()))
}

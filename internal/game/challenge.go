package game

import (
	"strings"
	"time"
)

const (
	// challengeWindow is how long a challenge takes new players, and challengeTime is how long each of them has.
	challengeWindow = 24 * time.Hour
	challengeTime   = 10 * time.Minute
)

// NewChallenge returns a challenge on the deal: a race that stays open for a day.
func (d Deal) NewChallenge(origin Origin, difficulty Difficulty) Race {
	r := d.NewRace(origin, difficulty)
	r.IsChallenge, r.JoinUntil = true, origin.StartedAt.Add(challengeWindow)
	return r
}

// CanChallenge reports whether the game is a fair first entry for a challenge.
func (g Game) CanChallenge(now time.Time) bool {
	return g.Fresh && g.State().Status == Solved && !strings.Contains(string(g.Log), string(Restart)) && !g.spoilsDaily(now)
}

// Challenge returns a challenge on the game's board, in which its player has the same steps and time.
func (g Game) Challenge(origin Origin) Race {
	r := g.ReviewedDeal().NewChallenge(origin, g.Difficulty)
	entry := r.copyFor(origin)
	entry.Log, entry.Ended = g.Log, true
	entry.StartedAt = entry.ActedAt.Add(-g.TimeTaken())
	r.Racers, r.Joined = []Racer{{Game: entry}}, 1
	return r
}

// spoilsDaily reports whether showing the game would give away a daily puzzle that somebody can still earn points for.
func (g Game) spoilsDaily(now time.Time) bool {
	for puzzle := max(EarliestPuzzle(now)-1, 1); puzzle <= LatestPuzzle(now); puzzle++ {
		for _, v := range DailyVariants() {
			if v.Daily(puzzle).IsSpoiledBy(g.ReviewedDeal()) {
				return true
			}
		}
	}
	return false
}

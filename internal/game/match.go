package game

import (
	"cmp"
	"slices"
	"time"
)

const (
	// MaxRounds is the length of the longest match.
	MaxRounds = 10
	// roundTakeover is how long after a round ends any player may begin the next.
	roundTakeover = 2 * time.Minute
)

// A Round says which race of a match one is.
type Round struct {
	Match         ID // the id of its first round
	Number, Count int
}

// IsLast reports whether no round follows, as for a race by itself.
func (r Round) IsLast() bool { return r.Number >= r.Count }

// HasNextRound reports whether another round follows this one. A round that nobody joined is played again.
func (r Race) HasNextRound() bool { return r.Round.Match != 0 && r.IsEmpty() || !r.Round.IsLast() }

// InMatch returns the race as the first of so many rounds. One round is no match.
func (r Race) InMatch(rounds int) Race {
	if rounds > 1 {
		r.Round = Round{Match: r.ID, Number: 1, Count: rounds}
	}
	return r
}

// openToAllAt returns when anyone may begin the round after this closed one.
func (r Race) openToAllAt() time.Time {
	closed := r.JoinUntil
	for _, racer := range r.Racers {
		ended := racer.Game.ActedAt
		if racer.Game.State().Status == Playing {
			ended = racer.Game.Deadline
		}
		if ended.After(closed) {
			closed = ended
		}
	}
	return closed.Add(roundTakeover)
}

// NextID returns the id of the race that follows this one, so that several presses begin only one.
func (r Race) NextID() ID {
	if r.HasNextRound() && !r.IsEmpty() {
		return r.Round.Match.nth(r.Round.Number)
	}
	return r.ID.nth(MaxRounds) // No numbered round has this id.
}

// Next returns the match's next round, or else a rematch, on a new board and with the origin's owner in charge.
func (r Race) Next(by Origin, moderator bool, intN func(int) int) (Race, error) {
	switch now := by.StartedAt; {
	case r.Phase(now) != Closed:
		return r, ErrUnknown
	case r.HasNextRound() && by.Owner != r.Owner && !moderator && now.Before(r.openToAllAt()):
		return r, Refuse("refuse.not_yet_yours")
	}
	origin := r.Origin
	origin.ID, origin.Owner, origin.StartedAt = r.NextID(), by.Owner, by.StartedAt
	difficulty := cmp.Or(r.Difficulty, Medium)
	deal := r.Variant.Deal(difficulty, intN, origin.StartedAt)
	next := deal.NewRace(origin, difficulty)
	switch {
	case r.IsChallenge:
		next = deal.NewChallenge(origin, difficulty)
	case !r.HasNextRound():
		next = next.InMatch(r.Round.Count)
	case r.IsEmpty():
		next.Round = r.Round
	default:
		next.Round = r.Round
		next.Round.Number++
	}
	next.Opener = by.ID
	return next, nil
}

// A Place is where somebody who solved a race came in it.
type Place struct {
	Person
	Rank int
}

// points returns what the place earns in a match.
func (p Place) points() int {
	points := [...]int{10, 8, 6, 5, 4, 3, 2, 1}
	return points[min(p.Rank, len(points))-1]
}

// Places lists those who solved the board, once the race has closed.
func (r Race) Places(now time.Time) (places []Place) {
	if r.Phase(now) != Closed {
		return nil
	}
	for _, placing := range r.Standings(now) {
		if placing.Rank > 0 {
			places = append(places, Place{placing.Person, placing.Rank})
		}
	}
	return places
}

// Totals ranks the match's players by their points in the rounds that have closed. Equal totals share a rank.
func (r Race) Totals(now time.Time) []Entry {
	totals, names := map[UserID]int32{}, map[UserID]string{}
	for _, place := range slices.Concat(r.Earlier, r.Places(now)) {
		totals[place.ID] += int32(place.points())
		names[place.ID] = place.Name
	}
	var scores []Score
	for player, total := range totals {
		scores = append(scores, Score{Player: player, Total: total})
	}
	entries := Rank(scores).Entries(0, len(scores))
	for i, e := range entries {
		entries[i].Name = names[e.ID]
	}
	return entries
}

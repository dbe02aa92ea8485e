package game

import (
	"cmp"
	"slices"
	"time"

	"clocksbot/solver"
)

const (
	// MaxRacers is the size of a full race.
	MaxRacers = 100
	// joinWindow is how long a race takes new players, unless its starter ends that sooner.
	joinWindow = 10 * time.Minute
	// finishersMayEndAfter is how old a race must be before those who have finished it may end joining.
	finishersMayEndAfter = time.Minute
	// When joining ends, those still playing get a fixed time for each press of par, and at least closingTime.
	closingTime    = time.Minute
	closingPerMove = 10 * time.Second
)

// A Race is one board that several people play, each on a private copy.
type Race struct {
	Origin
	StarterName string
	Board       solver.Board
	Variant     Variant
	Keypad      solver.Keypad
	Difficulty  Difficulty
	IsChallenge bool
	JoinUntil   time.Time
	Racers      []Racer // in the order that they joined
	Joined      int     // how many have, including any who have deleted their data since
	Revision    int     // rises whenever the card should change
	Round       Round   // zero unless it is part of a match
	Earlier     []Place // in the match's rounds before this one
	Opener      ID      // the interaction that began a later round or a rematch
}

// A Racer is one player's copy.
type Racer struct {
	Name  string
	Game  Game
	Place int // stored once the race has closed, if they solved the board
}

// NewRace returns a race on the deal that is open for joining.
func (d Deal) NewRace(origin Origin, difficulty Difficulty) Race {
	return Race{
		Origin: origin, Board: d.Board, Variant: d.Variant, Keypad: d.Keypad,
		Difficulty: difficulty, JoinUntil: origin.StartedAt.Add(joinWindow),
	}
}

// Deal returns what the racers play.
func (r Race) Deal() Deal { return Deal{Variant: r.Variant, Keypad: r.Keypad, Board: r.Board} }

// A Phase is how far a race has come.
type Phase uint8

// The phases.
const (
	Joining Phase = iota
	Closing
	Closed
)

// ClosesAt returns when the race closes at the latest.
func (r Race) ClosesAt() time.Time {
	if r.IsChallenge {
		return r.JoinUntil.Add(challengeTime)
	}
	return r.JoinUntil.Add(max(closingTime, time.Duration(r.Deal().Par())*closingPerMove))
}

// Phase returns the race's phase. It skips Closing when nobody is left playing.
func (r Race) Phase(now time.Time) Phase {
	switch {
	case now.Before(r.JoinUntil):
		return Joining
	case r.isAnybodyPlaying(now):
		return Closing
	}
	return Closed
}

// NextPhaseAt returns when the clock alone moves the race on, or zero once it has closed.
func (r Race) NextPhaseAt(now time.Time) time.Time {
	return [...]time.Time{Joining: r.JoinUntil, Closing: r.ClosesAt(), Closed: {}}[r.Phase(now)]
}

// CopyOf returns the game of a player who has joined.
func (r Race) CopyOf(player UserID) (Game, bool) {
	for _, racer := range r.Racers {
		if racer.Game.Owner == player {
			return racer.Game, true
		}
	}
	return Game{}, false
}

// Join returns the race with a copy dealt to the origin's owner, unless they have one.
func (r Race) Join(origin Origin, name string) (Race, error) {
	switch _, joined := r.CopyOf(origin.Owner); {
	case joined:
		return r, nil
	case r.Phase(origin.StartedAt) != Joining && r.IsChallenge:
		return r, Refuse("refuse.challenge_closed")
	case r.Phase(origin.StartedAt) != Joining && r.HasNextRound():
		return r, Refuse("refuse.round_closed")
	case r.Phase(origin.StartedAt) != Joining:
		return r, Refuse("refuse.race_closed")
	case len(r.Racers) >= MaxRacers:
		return r, Refuse("refuse.race_full")
	}
	r.Racers = append(slices.Clip(r.Racers), Racer{Name: name, Game: r.copyFor(origin)})
	r.Joined++
	r.Revision++
	return r, nil
}

func (r Race) copyFor(origin Origin) Game {
	g := r.Deal().Begin(origin, Challenged)
	if !r.IsChallenge {
		g.Mode, g.Deadline = Racing, r.ClosesAt()
	}
	g.Race, g.Difficulty = r.ID, r.Difficulty
	return g
}

// HidesSolution reports whether a racer must still wait for the solution. Whoever has solved a challenge need not.
func (r Race) HidesSolution(own Game, now time.Time) bool {
	return r.Phase(now) != Closed && (!r.IsChallenge || own.State().Status != Solved)
}

// IsEmpty reports whether nobody has ever joined.
func (r Race) IsEmpty() bool { return r.Joined == 0 && len(r.Racers) == 0 }

func (r Race) isAnybodyPlaying(now time.Time) bool {
	return slices.ContainsFunc(r.Racers, func(racer Racer) bool { return racer.Game.Status(now) == Playing })
}

// End returns the race with joining ended. Its starter or a moderator may do that at any time. Once the race is a minute
// old and nobody is playing, so may anyone who has finished it, and they are then in charge. Ending it again changes nothing.
func (r Race) End(by UserID, moderator bool, now time.Time) (Race, error) {
	_, joined := r.CopyOf(by)
	takesOver := by != r.Owner && !moderator
	switch {
	case r.IsChallenge:
		return r, ErrUnknown
	case takesOver && (!joined || r.isAnybodyPlaying(now) || now.Sub(r.StartedAt) < finishersMayEndAfter):
		return r, Refuse("refuse.not_starter")
	case r.Phase(now) != Joining:
		return r, nil
	case takesOver:
		r.Owner = by
	}
	r.JoinUntil = now
	r.Racers = slices.Clone(r.Racers)
	for i := range r.Racers {
		r.Racers[i].Game.Deadline = r.ClosesAt()
	}
	r.Revision++
	return r, nil
}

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
		p := Placing{Person: Person{g.Owner, racer.Name}, Rank: racer.Place, Status: g.Status(now), Score: g.State().Score, Time: g.TimeTaken()}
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

// TimeTaken is the time from the start to the last step. It falls back on Discord's timestamps if the bot's clock was set back meanwhile.
func (g Game) TimeTaken() time.Duration {
	if taken := g.ActedAt.Sub(g.StartedAt); taken >= 0 {
		return taken
	}
	return max(0, g.LastStep.Time().Sub(g.ID.Time()))
}

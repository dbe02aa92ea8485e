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
	// ClosingTime is what those still playing have after joining ends.
	ClosingTime = time.Minute
)

// A Race is one board that several people play, each on a private copy.
type Race struct {
	Origin
	StarterName string
	Board       solver.Board
	Variant     Variant
	Keypad      solver.Keypad
	Difficulty  Difficulty
	JoinUntil   time.Time
	Racers      []Racer // in the order that they joined
	Revision    int     // rises whenever the card should change
}

// A Racer is one player's copy.
type Racer struct {
	Name string
	Game Game
}

// NewRace returns a race that is open for joining.
func NewRace(origin Origin, d Difficulty, board solver.Board) Race {
	return Race{Origin: origin, Difficulty: d, Board: board, JoinUntil: origin.StartedAt.Add(joinWindow)}
}

// NewRace returns a race on the deal.
func (d Deal) NewRace(origin Origin, difficulty Difficulty) Race {
	r := NewRace(origin, difficulty, d.Board)
	r.Variant, r.Keypad = d.Variant, d.Keypad
	return r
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
func (r Race) ClosesAt() time.Time { return r.JoinUntil.Add(ClosingTime) }

// Phase returns the race's phase. It skips Closing when nobody is left playing.
func (r Race) Phase(now time.Time) Phase {
	switch {
	case now.Before(r.JoinUntil):
		return Joining
	case slices.ContainsFunc(r.Racers, func(racer Racer) bool { return racer.Game.Status(now) == Playing }):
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
	case r.Phase(origin.StartedAt) != Joining:
		return r, ErrRaceClosed
	case len(r.Racers) >= MaxRacers:
		return r, ErrRaceFull
	}
	g := r.Deal().Begin(origin, Racing)
	g.Race, g.Difficulty, g.Deadline = r.ID, r.Difficulty, r.ClosesAt()
	r.Racers = append(slices.Clip(r.Racers), Racer{name, g})
	r.Revision++
	return r, nil
}

// End returns the race with joining ended. Ending it again changes nothing.
func (r Race) End(by UserID, now time.Time) (Race, error) {
	if by != r.Owner {
		return r, ErrNotStarter
	}
	if r.Phase(now) != Joining {
		return r, nil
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

// Standings lists those who solved the board by score and then time, followed
// by those still playing and then the rest.
func (r Race) Standings(now time.Time) []Placing {
	var solved, playing, out []Placing
	for _, racer := range r.Racers {
		g := racer.Game
		p := Placing{Person: Person{g.Owner, racer.Name}, Status: g.Status(now), Score: g.State().Score, Time: g.timeTaken()}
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
		solved[i].Rank = i + 1
		if i > 0 && compare(solved[i], solved[i-1]) == 0 {
			solved[i].Rank = solved[i-1].Rank
		}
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

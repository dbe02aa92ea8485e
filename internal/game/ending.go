package game

import "time"

// An Ending says that a game is over, because of a step or because its time ran out. It is handled once, in the
// transaction that stores it. A sprint can end again, if a press that was made in time is handled late.
type Ending struct {
	Game   Game
	Status Status
}

// Ending returns the event that is still to be handled, if the game is over.
func (g Game) Ending(now time.Time) (Ending, bool) {
	status := g.Status(now)
	pending := status != Playing && !g.Ended
	g.Ended = true
	return Ending{Game: g, Status: status}, pending
}

// Status is the status of the log, or OutOfTime if the deadline ended the game first.
func (g Game) Status(now time.Time) Status {
	status := g.State().Status
	if status == Playing && (g.Ended || g.Kind().EndsAtDeadline && g.isPastDeadline(now)) {
		return OutOfTime
	}
	return status
}

func (g Game) isPastDeadline(now time.Time) bool {
	return !g.Deadline.IsZero() && !now.Before(g.Deadline)
}

// Counts reports whether the game is a ranked one that ended in time, or still can.
func (g Game) Counts(now time.Time) bool {
	if !g.Kind().Ranked {
		return false
	}
	if g.State().Status != Playing {
		now = g.ActedAt
	}
	return now.Before(g.Deadline)
}

// Result returns the result of a ranked game that has ended in time.
func (g Game) Result() (Result, bool) {
	state := g.State()
	result := Result{Puzzle: g.Puzzle, Par: g.Par(), Score: state.Score, Solved: state.Status == Solved}
	return result, state.Status != Playing && g.Counts(g.ActedAt)
}

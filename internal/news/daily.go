package news

import (
	"errors"
	"time"

	"clocksbot/internal/game"
)

const (
	// nonceLife is a time for which Discord certainly drops a repeat of a message.
	nonceLife = 2 * time.Minute
	// ClockTolerance is how far the bot's clock may be from Discord's.
	ClockTolerance = 5 * time.Minute
)

// ErrWrongClock means that the machine's clock is not known to be within [ClockTolerance] of Discord's.
var ErrWrongClock = errors.New("this machine's clock seems to be wrong")

// TurnedAway is the TriedAt of a message that Discord would not take for the moment. It is before any day, so the next
// attempt keeps its ping and its pace. That attempt still looks first, in case the message arrived all the same.
var TurnedAway = time.UnixMicro(1)

// A Daily is the state of a message that is sent once a day: a server's post or a player's reminder.
type Daily struct {
	Time   game.TimeOfDay
	NextAt time.Time   // when the next one falls due; zero while it is off
	Last   game.Puzzle // the date of the latest one that Discord confirmed
	// TriedAt is when the first attempt was made whose message may have arrived without being confirmed.
	TriedAt time.Time
	// Restored says that this state is from a backup, so that later messages may have been sent.
	Restored bool
}

// On reports whether the message is being sent.
func (d Daily) On() bool { return !d.NextAt.IsZero() }

// IsDue reports whether the time for the next message has come.
func (d Daily) IsDue(now time.Time) bool { return d.On() && !d.NextAt.After(now) }

// latest returns the latest date whose time has come.
func (d Daily) latest(z game.Zone, now time.Time) game.Puzzle {
	day := game.PuzzleAt(now, z)
	if now.Before(d.Time.On(day, z)) {
		day--
	}
	return day
}

// planned sets NextAt to the first time after now on a date that has not had its message.
func (d Daily) planned(z game.Zone, now time.Time) Daily {
	d.NextAt = d.Time.On(max(d.latest(z, now), d.Last)+1, z)
	return d
}

// moved follows a change of zone. A message that is due stays due.
func (d Daily) moved(z game.Zone, now time.Time) Daily {
	if !d.On() || d.IsDue(now) {
		return d
	}
	return d.planned(z, now)
}

// confirmed records that a date's message has arrived.
func (d Daily) confirmed(day game.Puzzle, z game.Zone, now time.Time) Daily {
	d.Last, d.TriedAt, d.Restored = max(d.Last, day), time.Time{}, false
	if !d.On() {
		return d
	}
	return d.planned(z, now)
}

// An Owed is a date's message that Discord has not confirmed.
type Owed struct {
	Day     game.Puzzle
	DueAt   time.Time
	TriedAt time.Time // as in [Daily], and zero if this date's message has not been tried
	// Since is the earliest time at which the message can have arrived.
	Since    time.Time
	Restored bool
	tried    bool // some attempt has failed since the last message that Discord confirmed
}

// owed returns the message of the latest date whose time has come, and reports whether that is still to be sent.
func (d Daily) owed(z game.Zone, now time.Time) (Owed, bool) {
	day := d.latest(z, now)
	o := Owed{Day: day, DueAt: d.Time.On(day, z), Restored: d.Restored, tried: !d.TriedAt.IsZero()}
	o.Since = o.DueAt.Add(-ClockTolerance)
	if !d.TriedAt.Before(day.Begins(z)) {
		o.TriedAt = d.TriedAt
	}
	if d.Restored || !o.TriedAt.IsZero() && o.TriedAt.Before(o.DueAt) { // It may have been sent at another time of day.
		o.Since = day.Begins(z)
	}
	return o, d.IsDue(now) && day > d.Last
}

// MayHaveArrived reports whether a process that started at a time must look for the message before it sends it.
func (o Owed) MayHaveArrived(started time.Time) bool {
	return o.tried || !o.TriedAt.IsZero() || o.Restored || started.After(o.DueAt)
}

// MayHavePinged reports whether sending a message that cannot be looked for could ping its role a second time.
func (o Owed) MayHavePinged(started, now time.Time) bool {
	return !o.TriedAt.IsZero() && now.Sub(o.TriedAt) >= nonceLife || o.Restored && started.After(o.DueAt)
}

// BlindWait is the least pause before another attempt at a message that cannot be looked for.
// Each may show it once more, so the pauses grow fourfold, and a day has five repeats at most.
func (o Owed) BlindWait(now time.Time) time.Duration {
	if o.TriedAt.IsZero() || now.Sub(o.TriedAt) < nonceLife {
		return 0
	}
	return 3 * now.Sub(o.TriedAt)
}

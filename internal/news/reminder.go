package news

import (
	"time"

	"clocksbot/internal/game"
)

const (
	// reminderWindow is how long after its time a reminder is still sent.
	reminderWindow = time.Hour
	// A reminder stops after so many in a row that the player ignored, or that Discord refused.
	maxIgnored = 7
	maxRefused = 7
)

// A Reminder is the state of a player's daily direct message.
type Reminder struct {
	Daily
	Channel game.ChannelID
	Locale  string
	Ignored int   // how many were sent since the player last played
	Refused int   // how many in a row Discord did not take
	Stopped Cause // why it is off although the player asked for it

	// These two fields are copied from the player, and are not saved with the reminder.
	Zone   game.Zone
	Played game.Puzzle // the latest daily in which they took a step, in any variant
}

// Start turns the reminder on, unless the message that confirms it has failed.
func (r Reminder) Start(channel game.ChannelID, first Failure, at game.TimeOfDay, locale string, now time.Time) Reminder {
	switch first.Cause {
	case None:
		r.Channel, r.Time, r.Locale = channel, at, locale
		r.Ignored, r.Refused = 0, 0
		r.Daily, r.Stopped = r.planned(r.Zone, now), None
		return r
	case DMsClosed, NoSharedServer:
		return r.Stop(first.Cause)
	}
	return r.Stop(Unreached)
}

// Stop turns the reminder off. The cause is None if the player chose to.
func (r Reminder) Stop(cause Cause) Reminder {
	r.NextAt, r.Stopped = time.Time{}, cause
	return r
}

// Moved returns the reminder after a change of zone.
func (r Reminder) Moved(now time.Time) Reminder {
	r.Daily = r.moved(r.Zone, now)
	return r
}

// Owed returns the reminder that should be sent now, if any.
func (r Reminder) Owed(now time.Time) (Owed, bool) {
	o, owed := r.owed(r.Zone, now)
	return o, owed && o.Day > r.Played && now.Sub(o.DueAt) <= reminderWindow && r.ignored() < maxIgnored
}

func (r Reminder) ignored() int {
	if r.Played >= r.Last {
		return 0
	}
	return r.Ignored
}

// Skip moves on to the next reminder, once the time for one that is not owed has come.
func (r Reminder) Skip(now time.Time) Reminder {
	if _, owed := r.Owed(now); owed || !r.IsDue(now) {
		return r
	}
	if r.ignored() >= maxIgnored {
		return r.Stop(Ignored)
	}
	r.Daily = r.planned(r.Zone, now)
	return r
}

// Tried records the time of an attempt that may arrive without being confirmed.
func (r Reminder) Tried(at time.Time) Reminder {
	if r.On() {
		r.TriedAt = at
	}
	return r
}

// Sent records how sending a date's reminder went. After a failure that passes, it stays owed.
func (r Reminder) Sent(day game.Puzzle, f Failure, now time.Time) Reminder {
	switch {
	case r.Channel == 0: // The player has deleted their data meanwhile.
	case f.Cause == None:
		r.Ignored, r.Refused = r.ignored()+1, 0
		r.Daily = r.confirmed(day, r.Zone, now)
	case f.Passes() || !r.On():
	case f.Cause == DMsClosed || f.Cause == NoSharedServer:
		return r.Stop(f.Cause)
	case r.Refused+1 >= maxRefused:
		return r.Stop(Refused)
	default:
		r.Refused++
		r.Daily = r.planned(r.Zone, now)
	}
	return r
}

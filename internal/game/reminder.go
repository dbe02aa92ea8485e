package game

import (
	"cmp"
	"time"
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
	Channel ChannelID
	Time    TimeOfDay
	Locale  string

	DueAt   time.Time // zero while it is off
	Claimed Puzzle    // the latest date that was sent, or may have been
	Ignored int       // how many were sent since the player last played
	Refused int       // how many in a row Discord did not take
	Stopped StopReason
	Doubt   Doubt

	// These two fields are copied from the player, and are not saved with the reminder.
	Zone   Zone
	Played Puzzle // the latest daily that they opened, in any variant
}

// A StopReason says why a reminder is off though the player asked for it. The values are stored.
type StopReason string

// The reasons.
const (
	StoppedClosed    StopReason = "closed"
	StoppedNoServer  StopReason = "no_server"
	StoppedRefused   StopReason = "refused"
	StoppedIgnored   StopReason = "ignored"
	StoppedUnreached StopReason = "unreached" // Discord did not take the first message
)

// On reports whether reminders are being sent.
func (r Reminder) On() bool { return !r.DueAt.IsZero() }

// Start turns the reminder on, unless the first message did not arrive.
func (r Reminder) Start(channel ChannelID, first PostOutcome, at TimeOfDay, locale string, now time.Time) Reminder {
	if first != Delivered {
		return r.Stop(cmp.Or(lastingRefusals[first], StoppedUnreached))
	}
	r.Channel, r.Time, r.Locale, r.Ignored, r.Refused, r.Stopped = channel, at, locale, 0, 0, ""
	return r.planned(now)
}

// lastingRefusals are the outcomes that will repeat until the player changes something.
var lastingRefusals = map[PostOutcome]StopReason{DMsClosed: StoppedClosed, NoSharedServer: StoppedNoServer}

// Stop turns the reminder off. The reason is empty if the player chose to. The
// claimed date stays, so that starting again cannot send it twice.
func (r Reminder) Stop(reason StopReason) Reminder {
	r.DueAt, r.Stopped = time.Time{}, reason
	return r
}

// Moved returns the reminder after a change of zone.
func (r Reminder) Moved(now time.Time) Reminder {
	if !r.On() {
		return r
	}
	return r.planned(now)
}

// planned sets the next reminder on the first date that has not had one. It
// ignores a date that was recorded by a clock that was ahead.
func (r Reminder) planned(now time.Time) Reminder {
	day := PuzzleAt(now, r.Zone)
	if r.Claimed > LatestPuzzle(now) {
		r.Claimed, r.Ignored = day-1, 0
	}
	for day = max(day, r.Claimed+1); !r.Time.on(day, r.Zone).After(now); {
		day++
	}
	r.DueAt = r.Time.on(day, r.Zone)
	return r
}

// Claim reports whether the caller should now send the reminder of the date
// Claimed. The returned reminder must be stored first.
func (r Reminder) Claim(now time.Time) (Reminder, bool) {
	if !r.On() || r.DueAt.After(now) && !r.DueAt.After(now.Add(PostHorizon)) {
		return r, false
	}
	if r.Played >= r.Claimed {
		r.Ignored = 0
	}
	day := PuzzleAt(now, r.Zone)
	if now.Before(r.Time.on(day, r.Zone)) {
		day-- // A long queue may have delayed yesterday's reminder until after midnight.
	}
	switch {
	case day <= max(r.Claimed, r.Played), now.Sub(r.Time.on(day, r.Zone)) > reminderWindow:
		return r.planned(now), false
	case r.Ignored >= maxIgnored:
		return r.Stop(StoppedIgnored), false
	}
	r.Claimed, r.Ignored, r.Doubt = day, r.Ignored+1, r.Doubt.unlessBefore(r.Time.on(day, r.Zone))
	return r.planned(now), true
}

// Settle records how sending a date's reminder went. Only one that certainly did not arrive is tried again.
func (r Reminder) Settle(day Puzzle, outcome PostOutcome, now time.Time) Reminder {
	switch {
	case !r.On() || r.Claimed != day:
	case lastingRefusals[outcome] != "":
		return r.Stop(lastingRefusals[outcome])
	case outcome == Delivered:
		r.Refused = 0
	case outcome == Unsent:
		r.Claimed, r.Ignored, r.DueAt = day-1, max(r.Ignored-1, 0), now.Add(unsentRetry)
	default: // The player cannot have ignored what they may never have seen.
		if r.Ignored, r.Refused = max(r.Ignored-1, 0), r.Refused+1; r.Refused >= maxRefused {
			return r.Stop(StoppedRefused)
		}
	}
	return r
}

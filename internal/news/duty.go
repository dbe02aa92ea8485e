package news

import (
	"errors"
	"fmt"
	"time"
)

// A Task is one thing that the bot keeps true on Discord. The values are stored.
type Task string

// The tasks. A reminder's subject is a player, and every other one's is a server.
const (
	SendPost     Task = "post"
	SendReminder Task = "reminder"
	// EditNames and EditCount both bring the latest post up to date. The first does so at once.
	EditNames    Task = "names"
	EditCount    Task = "count"
	OpenThread   Task = "thread"
	MoveRole     Task = "role"
	CheckMembers Task = "members"
)

// AttemptTime bounds one attempt at a duty. After that its process is taken to have died.
const AttemptTime = 30 * time.Second

// A Duty says when a task is next looked at for one subject.
type Duty struct {
	DueAt time.Time // zero if there is nothing to do
	// Held is set during an attempt and after a failure. No change then brings DueAt forward.
	Held         bool
	Marked       bool // something has changed since the last attempt began
	FailingSince time.Time
}

// Begin holds a duty for one attempt. It reports false if the duty is not due.
func (d Duty) Begin(now time.Time) (Duty, bool) {
	if d.DueAt.IsZero() || d.DueAt.After(now) {
		return d, false
	}
	return Duty{DueAt: now.Add(AttemptTime), Held: true, FailingSince: d.FailingSince}, true
}

// Done ends an attempt that left nothing to do before next.
func (d Duty) Done(next, now time.Time) Duty {
	if d.Marked {
		return Duty{DueAt: now}
	}
	return Duty{DueAt: next}
}

// Failed ends an attempt that must be repeated. It waits for as long again as the failures have lasted, within limits.
func (d Duty) Failed(f Failure, now time.Time) Duty {
	if d.FailingSince.IsZero() {
		d.FailingSince = now
	}
	shortest, longest := 5*time.Second, 5*time.Minute
	if f.Lasts() {
		shortest, longest = 10*time.Minute, 24*time.Hour
	}
	wait := min(max(now.Sub(d.FailingSince), shortest), longest)
	return Duty{DueAt: now.Add(max(wait, f.Wait)), Held: true, FailingSince: d.FailingSince}
}

// A Cause is why a request to Discord failed. The values are stored, and name messages.
type Cause string

// The causes. Only Passing and BadToken are worth another attempt soon.
const (
	None     Cause = ""
	Passing  Cause = "passing"
	BadToken Cause = "bad_token"

	Denied    Cause = "denied"     // the bot lacks a permission
	Gone      Cause = "gone"       // the channel, the post or the role was deleted
	Locked    Cause = "locked"     // the channel is a locked thread
	TwoFactor Cause = "two_factor" // the server requires two-factor sign-in of the application's owner
	Left      Cause = "left"       // the player is no longer in the server
	Refused   Cause = "refused"    // for any other reason
	Missed    Cause = "missed"     // a post's day ended first

	Powerful   Cause = "powerful"    // the role has moderation powers
	Managed    Cause = "managed"     // the role belongs to an integration
	AboveBot   Cause = "above_bot"   // the role is not below the bot's highest
	AboveAsker Cause = "above_asker" // the asker could not give the role themselves

	DMsClosed      Cause = "closed"
	NoSharedServer Cause = "no_server"
	Ignored        Cause = "ignored"   // the player did not play after their reminders
	Unreached      Cause = "unreached" // Discord did not take the message that confirms a reminder
)

// A Failure is the error of a request to Discord.
type Failure struct {
	Cause  Cause
	Wait   time.Duration // the least time before the next attempt
	Unsent bool          // the request certainly had no effect
	Err    error
}

func (f *Failure) Error() string { return fmt.Sprintf("%s: %v", f.Cause, f.Err) }

func (f *Failure) Unwrap() error { return f.Err }

// FailureIn returns the failure within an error, which is zero for nil. Any other error is taken to be passing.
func FailureIn(err error) Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		return *f
	}
	if err != nil {
		return Failure{Cause: Passing, Err: err}
	}
	return Failure{}
}

// Passes reports whether another attempt may soon succeed.
func (f Failure) Passes() bool { return f.Cause == Passing || f.Cause == BadToken }

// Lasts reports whether the failure will repeat until somebody changes something.
func (f Failure) Lasts() bool { return f.Cause != None && !f.Passes() }

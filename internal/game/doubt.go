package game

import "time"

// firstBlindWait is how long to wait before sending again a message that may have arrived, when the bot cannot look for it. Each
// further wait is four times as long. So a day has at most five repeats, and the last can still follow a long outage.
const firstBlindWait = 5 * time.Minute

// A Doubt records that a daily post or a reminder may have arrived, although Discord answered that it was unavailable.
// The zero Doubt means that no attempt can have arrived.
type Doubt struct {
	Since   time.Time // when that attempt was made
	Repeats int       // how often the message has been sent again without knowing
}

// OutlivedNonce reports whether Discord may have forgotten the message's nonce, so that sending it again could show it twice.
func (d Doubt) OutlivedNonce(now time.Time) bool {
	return !d.Since.IsZero() && now.Sub(d.Since) >= postWindow
}

// MayRepeat reports whether a message that cannot be looked for has waited long enough to be sent again.
func (d Doubt) MayRepeat(now time.Time) bool {
	return now.Sub(d.Since) >= firstBlindWait<<(2*d.Repeats)
}

// unlessBefore drops a doubt about a message that was due earlier than the present one.
func (d Doubt) unlessBefore(due time.Time) Doubt {
	if d.Since.Before(due) {
		return Doubt{}
	}
	return d
}

// A Finding is the result of looking for a doubtful message in its channel.
type Finding uint8

// The findings.
const (
	CannotTell Finding = iota
	Found
	Absent
)

// Package live holds the rules by which a message is kept up to date. It does no
// I/O and reads no clock.
//
// A message shows a subject at some revision. It falls behind when the subject
// changes elsewhere, when a deadline passes, or when an older answer reaches
// Discord after a newer one. Then it is edited, at most once a second, through the
// token of the last interaction that drew it. Of several messages that show one
// subject, only the last drawn is looked after.
package live

import (
	"time"

	"clocksbot/internal/game"
)

// Rest is the least time between two edits of one message.
const Rest = time.Second

// A Topic is a type of subject. The values are stored.
type Topic string

// The topics.
const (
	Game Topic = "game"
	Race Topic = "race"
)

// Topics lists them.
func Topics() []Topic { return []Topic{Game, Race} }

// A Subject is what a message shows.
type Subject struct {
	Topic Topic
	ID    game.ID
}

// Revisions that no subject has.
const (
	// inDoubt is the revision of a message on which an older answer may have landed last.
	inDoubt = -1
	// Gone is the present revision of a subject that was deleted.
	Gone = -2
)

// A Stamp says what one drawing of a subject shows.
type Stamp struct {
	Subject
	Revision int
	// Until, if set, is when the clock alone outdates the drawing.
	Until  time.Time
	Locale string
}

// OfGame stamps a drawing of a game. One with a time limit of its own turns into its result by itself.
func OfGame(g game.Game, locale string, now time.Time) Stamp {
	stamp := Stamp{Subject: Subject{Game, g.ID}, Revision: len(g.Log), Locale: locale}
	if g.Kind().TimeLimit > 0 && g.Status(now) == game.Playing {
		stamp.Until = g.Deadline
	}
	return stamp
}

// OfRace stamps a drawing of a race's card.
func OfRace(r game.Race, now time.Time) Stamp {
	return Stamp{Subject: Subject{Race, r.ID}, Revision: r.Revision, Until: r.NextPhaseAt(now), Locale: r.Locale}
}

// IsFinal reports whether a message with this stamp needs no looking after,
// when its subject is at the given revision.
func (s Stamp) IsFinal(present int) bool { return s.Revision == present && s.Until.IsZero() }

// An Address is the way to edit a message.
type Address struct {
	Token     string // an interaction token: a secret
	MessageID string
}

// A Message is what is known of the message that shows a subject.
type Message struct {
	Stamp
	Address             // zero once it needs no more looking after
	RestUntil time.Time // no edit begins before this
	Present   int       // the subject's revision now
}

// IsBehind reports whether the message needs an edit whatever the time is.
func (m Message) IsBehind() bool {
	// A game changes by presses on its own message, whose answers an edit would only race.
	missed := m.Revision != m.Present && m.Topic != Game
	return missed || m.Revision == inDoubt
}

// IsDue reports whether the message should be edited now.
func (m Message) IsDue(now time.Time) bool {
	outdated := m.IsBehind() || !m.Until.IsZero() && !now.Before(m.Until)
	resting := now.Before(m.RestUntil) && m.RestUntil.Sub(now) < time.Minute // A longer rest was set by a wrong clock.
	return m.Token != "" && outdated && !resting
}

// Shown returns the message after an interaction's answer has drawn it. Only an
// edit ends a doubt, because answers are not reported in the order that they land.
func (m Message) Shown(stamp Stamp, at Address) Message {
	if stamp.Revision != m.Present || m.Revision == inDoubt {
		stamp.Revision = inDoubt
	}
	m.Stamp, m.Address = stamp, at
	return m
}

// Edited returns the message after an edit through the address used. If anything
// happened meanwhile, it is not known which landed last, and so it stays due.
func (m Message) Edited(stamp Stamp, used Address, restUntil time.Time) Message {
	m.Stamp, m.RestUntil = stamp, restUntil
	switch {
	case m.Address != used || stamp.Revision != m.Present:
		m.Revision = inDoubt
	case stamp.IsFinal(m.Present):
		m.Address = Address{}
	}
	return m
}

// Unreachable returns the message after the address used has failed for good.
// The next interaction that draws it brings a new one.
func (m Message) Unreachable(used Address, restUntil time.Time) Message {
	if m.RestUntil = restUntil; m.Address == used {
		m.Address, m.Revision = Address{}, 0
	}
	return m
}

// Package live holds the rules for keeping a message up to date. It does no I/O and reads no clock.
//
// A message shows a subject, which is a game or a race, at some revision. It becomes stale when the subject changes elsewhere,
// when a deadline passes, or when an older reply reaches Discord after a newer one. The bot then edits it, at most once a second,
// with the token of the last interaction that drew it. If several messages show one subject, only the latest is kept up to date.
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
	// Moved is the earlier message of a shared game that has been posted again.
	Moved Topic = "moved"
)

// A Subject is what a message shows.
type Subject struct {
	Topic Topic
	ID    game.ID
}

// These special revisions never belong to a real subject.
const (
	// inDoubt marks a message that may be stale, because an older reply may have reached Discord after a newer one.
	inDoubt = -1
	// Gone is the present revision of a subject that was deleted.
	Gone = -2
)

// A Stamp says what one drawing of a subject shows.
type Stamp struct {
	Subject
	Revision int
	// Until, if set, is the deadline at which the drawing becomes stale even if nobody presses.
	Until  time.Time
	Locale string
}

// OfGame returns the stamp of a drawing of a game. A game that ends at a deadline becomes stale then.
// A shared one is drawn once more when it has become idle, and until then the bot knows how to edit its message.
func OfGame(g game.Game, locale string, now time.Time) Stamp {
	stamp := Stamp{Subject: Subject{Game, g.ID}, Revision: len(g.Log), Locale: locale}
	switch idleAt := g.ActedAt.Add(game.IdleTakeover); {
	case g.Status(now) != game.Playing:
	case g.Kind().EndsAtDeadline:
		stamp.Until = g.Deadline
	case g.Kind().Shared && now.Before(idleAt):
		stamp.Until = idleAt
	}
	return stamp
}

// OfRace stamps a drawing of a race's card.
func OfRace(r game.Race, now time.Time) Stamp {
	return Stamp{Subject: Subject{Race, r.ID}, Revision: r.Revision, Until: r.NextPhaseAt(now), Locale: r.Locale}
}

// IsFinal reports whether a message with this stamp will never need an edit, given its subject's present revision.
func (s Stamp) IsFinal(present int) bool { return s.Revision == present && s.Until.IsZero() }

// An Address is the way to edit a message.
type Address struct {
	Token     string // an interaction token: a secret
	MessageID string
}

// A Message is what is known of the message that shows a subject.
type Message struct {
	Stamp
	Address             // zero once the message needs no more edits
	RestUntil time.Time // no edit begins before this
	Present   int       // the subject's revision now
}

// IsBehind reports whether the message needs an edit whatever the time is.
func (m Message) IsBehind() bool {
	// A game's message is updated by the replies to its own presses, and an edit would only compete with those.
	missed := m.Revision != m.Present && m.Topic != Game
	return missed || m.Revision == inDoubt
}

// IsDue reports whether the message should be edited now.
func (m Message) IsDue(now time.Time) bool {
	outdated := m.IsBehind() || !m.Until.IsZero() && !now.Before(m.Until)
	resting := now.Before(m.RestUntil)
	return m.Token != "" && outdated && !resting
}

// Shown records that the reply to an interaction has drawn the message. Replies can arrive out of
// order, so a message that may be stale stays so until the bot edits it.
func (m Message) Shown(stamp Stamp, at Address) Message {
	if stamp.Revision != m.Present || m.Revision == inDoubt {
		stamp.Revision = inDoubt
	}
	m.Stamp, m.Address = stamp, at
	return m
}

// Edited records an edit that was made through the address used. If a reply drew the message meanwhile,
// we cannot know which arrived last, so the message stays due for another edit.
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

// Unreachable records that the address used no longer works. The next interaction that draws the message brings a new one.
func (m Message) Unreachable(used Address, restUntil time.Time) Message {
	if m.RestUntil = restUntil; m.Address == used {
		m.Address, m.Revision = Address{}, 0
	}
	return m
}

package store

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
)

// A Card is the way to edit a race's public message. The methods that take one
// are those of live messages, for races alone.
type Card struct {
	Token     string // an interaction token: a secret
	MessageID string
}

// CardShown is [Store.MessageShown] for r's card as of drawnAt.
func (s *Store) CardShown(ctx context.Context, r game.Race, card Card, drawnAt time.Time) error {
	return s.MessageShown(ctx, live.OfRace(r, drawnAt), live.Address(card))
}

// DueCards lists the races among [Store.DueMessages].
func (s *Store) DueCards(ctx context.Context, now time.Time) (ids []game.ID, err error) {
	due, err := s.DueMessages(ctx, now)
	for _, subject := range due {
		if subject.Topic == live.Race {
			ids = append(ids, subject.ID)
		}
	}
	return ids, err
}

// ClaimCard is [Store.ClaimMessage] for a race. The Card is zero if it is not due any more.
func (s *Store) ClaimCard(ctx context.Context, id game.ID, now, until time.Time) (r game.Race, card Card, err error) {
	m, claimed, err := s.ClaimMessage(ctx, live.Subject{Topic: live.Race, ID: id}, now, until)
	if !claimed {
		return r, card, err
	}
	r, err = s.Race(ctx, id)
	return r, Card(m.Address), err
}

// CardDrawn ends a claim: the card shows r as of drawnAt, and rests until next.
func (s *Store) CardDrawn(ctx context.Context, r game.Race, card Card, drawnAt, next time.Time) error {
	stamp := live.OfRace(r, drawnAt)
	_, err := s.UpdateMessage(ctx, stamp.Subject, func(m live.Message) live.Message { return m.Edited(stamp, live.Address(card), next) })
	return err
}

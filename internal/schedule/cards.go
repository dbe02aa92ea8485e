package schedule

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
)

const (
	// cardRest is the least time between two edits of one card.
	cardRest    = time.Second
	editTimeout = 4 * time.Second
)

// DrawCards redraws the race cards that have changed or reached a deadline.
func (s *Scheduler) DrawCards(ctx context.Context) error {
	due, err := s.Store.DueCards(ctx, s.Now())
	if err != nil {
		return err
	}
	var drawing errgroup.Group
	drawing.SetLimit(s.InFlight)
	for _, id := range due {
		drawing.Go(func() error { return s.drawCard(context.WithoutCancel(ctx), id) })
	}
	return drawing.Wait()
}

// drawCard leaves its claim to lapse when the edit is worth another try.
func (s *Scheduler) drawCard(ctx context.Context, id game.ID) error {
	now := s.Now()
	race, card, err := s.Store.ClaimCard(ctx, id, now, now.Add(editTimeout+cardRest))
	if err != nil || card.Token == "" {
		return err
	}
	attempt, cancel := context.WithTimeout(ctx, editTimeout)
	defer cancel()
	again, err := s.Messenger.Edit(attempt, card.Token, card.MessageID, s.Catalog.In(race.Locale).RaceCard(race, now))
	if again {
		return err
	}
	if err != nil { // The card was deleted, or its token has expired. A press repairs the latter.
		s.Log.Info("race card not redrawn", "race", id, "error", err)
	}
	return s.Store.CardDrawn(ctx, race, card, now, s.Now().Add(cardRest))
}

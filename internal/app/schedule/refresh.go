package schedule

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/live"
	"clocksbot/internal/safe"
	"clocksbot/store"
)

const editTimeout = 4 * time.Second

// Refresh ends the games and races whose time is up, and then edits the live messages that are behind.
func (s *Scheduler) Refresh(ctx context.Context) error {
	now, _ := s.CheckedNow(ctx) // Games go on while the clock is wrong, by the best guess at the time.
	ending := errors.Join(s.Store.EndOverdueGames(ctx, now), s.Store.SettleRaces(ctx, now))
	due, err := s.Store.DueMessages(ctx, now)
	var editing errgroup.Group
	editing.SetLimit(s.InFlight)
	for _, subject := range due {
		editing.Go(func() error {
			return safe.Do(func() error { return s.refresh(context.WithoutCancel(ctx), subject, now) })
		})
	}
	return errors.Join(ending, err, editing.Wait())
}

// refresh edits one message. If the edit is worth another try, it lets the claim run out, so that the message becomes due again.
func (s *Scheduler) refresh(ctx context.Context, subject live.Subject, now time.Time) error {
	claim, claimed, err := s.Store.ClaimMessage(ctx, subject, now, now.Add(editTimeout+live.Rest))
	if !claimed {
		return err
	}
	attempt, cancel := context.WithTimeout(ctx, editTimeout)
	defer cancel()
	message, stamp, failure := s.Redraw(attempt, claim.Stamp)
	again := errors.Is(failure, store.ErrUnavailable)
	if failure == nil {
		again, failure = s.Discord.Edit(attempt, claim.Token, claim.MessageID, message)
	}
	if again {
		return failure
	}
	if failure != nil { // The message or its game was deleted, or its token has expired. The next press brings a new token.
		s.Log.Info("message not kept up to date", "topic", subject.Topic, "id", subject.ID, "error", failure)
	}
	now, _ = s.CheckedNow(ctx)
	rest := now.Add(live.Rest)
	_, err = s.Store.UpdateMessage(ctx, subject, func(m live.Message) live.Message {
		if failure != nil {
			return m.Unreachable(claim.Address, rest)
		}
		return m.Edited(stamp, claim.Address, rest)
	})
	return err
}

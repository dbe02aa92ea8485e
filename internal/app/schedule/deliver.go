package schedule

import (
	"cmp"
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/safe"
)

// A History knows which messages are in a channel.
type History interface {
	// FindPost looks for a message that may have been posted at a time, and returns its id. It fails only if asking again may help.
	FindPost(ctx context.Context, channel game.ChannelID, sentAt time.Time) (game.ID, game.Finding, error)
}

// A letter is a daily post or a reminder on its way.
type letter struct {
	channel game.ChannelID
	nonce   string
	message interaction.Message
	doubt   game.Doubt
	id      game.ID // of the message, once it is known to have arrived
}

// deliver makes one attempt to send a letter, and tells health how Discord answered. If the letter may have arrived despite an
// error, it records that in the letter's doubt and returns game.Unsent. It never returns game.Doubtful.
func (s *Scheduler) deliver(ctx context.Context, l *letter, health *outage) (game.PostOutcome, error) {
	if s.History != nil && l.doubt.OutlivedNonce(s.Now()) {
		id, finding, err := s.History.FindPost(ctx, l.channel, l.doubt.Since)
		switch {
		case err != nil:
			health.note(game.Unsent, s.Now())
			return game.Unsent, err
		case finding == game.Found:
			l.id = id
			return game.Delivered, nil
		case finding == game.Absent:
			l.doubt = game.Doubt{}
		case l.doubt.MayRepeat(s.Now()):
			l.doubt = game.Doubt{Since: s.Now(), Repeats: l.doubt.Repeats + 1}
		default:
			return game.Unsent, nil
		}
	}
	if l.doubt.Repeats > 0 { // The role may have been pinged already.
		l.message.Ping = 0
	}
	sentAt := s.Now()
	id, outcome, err := s.Messenger.Post(ctx, l.channel, l.nonce, l.message)
	if l.id = id; outcome == game.Doubtful {
		outcome, l.doubt.Since = game.Unsent, cmp.Or(l.doubt.Since, sentAt)
	}
	health.note(outcome, s.Now())
	return outcome, err
}

// guard runs one piece of background work, and logs a panic in it.
func (s *Scheduler) guard(work func()) {
	if err := safe.Do(func() error { work(); return nil }); err != nil {
		s.Log.Error("timed work failed", "error", err)
	}
}

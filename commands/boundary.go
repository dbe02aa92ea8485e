package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/safe"
	"clocksbot/store"
)

// Handle answers a request. An expected error becomes a private message in the
// player's language. Any other, or a panic, is logged once, and the player is
// still answered.
func (b *Bot) Handle(ctx context.Context, req interaction.Request) interaction.Response {
	c := b.newCall(req)
	var response interaction.Response
	err := safe.Do(func() (err error) {
		response, err = b.dispatch(ctx, c)
		return err
	})
	response.Route, response.Outcome, response.Receipt = c.route, interaction.OK, c.private.Receipt()
	if err == nil {
		return response
	}
	message, expected := c.private.Refusal(err)
	response.Outcome = interaction.Refused
	if !expected {
		b.Log.ErrorContext(ctx, "interaction failed", "route", c.route, "interaction", req.ID, "error", err)
		message, response.Outcome = c.private.Failure(errors.Is(err, store.ErrUnavailable)), interaction.Failed
	}
	response.Messages = append(response.Messages, message)
	return response
}

func (b *Bot) dispatch(ctx context.Context, c *call) (response interaction.Response, err error) {
	r, err := b.resolve(c)
	switch {
	case c.Overloaded:
		return response, game.Refuse("refuse.overloaded")
	case !b.limiter.allow(c.User.ID, c.now):
		return response, game.Refuse("refuse.too_fast")
	case err != nil:
		return response, err
	}
	if !r.skipsStyle {
		b.useStyle(ctx, c)
	}
	if response, err = r.handle(b, ctx, c); err == nil && !r.skipsMembership {
		// The reply stands even if these cannot be saved; the next one tries again.
		if err := errors.Join(b.remember(ctx, c), b.Store.SetReminderLocale(ctx, c.User.ID, c.Locale)); err != nil {
			b.Log.WarnContext(ctx, "name or language not saved", "error", err)
		}
	}
	return response, err
}

// remember records that the asker is a member of the server. A handler that shows their name or rank calls it
// first. For all others it is called after a success, so that a refusal changes nothing.
func (b *Bot) remember(ctx context.Context, c *call) error {
	if c.Guild == 0 || c.remembered {
		return nil
	}
	c.remembered = true
	return b.Store.RememberMember(ctx, c.Guild, c.User)
}

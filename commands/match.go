package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/render"
)

// nextRound posts the card of a match's next round. A later press gets a private
// copy of that card, so the match goes on even if the card was lost or deleted.
func (b *Bot) nextRound(ctx context.Context, c *call) (interaction.Response, error) {
	closed, err := b.Store.Race(ctx, c.click.Target)
	if err == nil && closed.Guild != c.Guild {
		err = game.ErrRaceGone
	}
	if err != nil {
		return fail(err)
	}
	deal, err := closed.Variant.Deal(closed.Difficulty, b.IntN, c.now)
	if err != nil {
		return fail(err)
	}
	next, err := closed.NextRound(c.origin(), c.isModerator(), deal)
	if err != nil {
		return fail(err)
	}
	if err := b.remember(ctx, c); err != nil { // The race's public message shows their name.
		return fail(err)
	}
	if next, err = b.Store.CreateRound(ctx, closed.ID, next, live.Address{Token: c.Token, MessageID: interaction.Original}); err != nil {
		return fail(err)
	}
	if next.Opener != c.ID {
		return c.replyAs(true, func(p *render.Printer) interaction.Message { return p.RaceCard(next, c.now) }), nil
	}
	response := reply(b.cardPrinter(ctx, next).RaceCard(next, c.now))
	response.Shows = live.OfRace(next, c.now)
	return response, nil
}

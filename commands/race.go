package commands

import (
	"context"
	"errors"
	"strconv"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/render"
)

func (b *Bot) race(ctx context.Context, c *call) (interaction.Response, error) {
	if c.Guild == 0 {
		return fail(game.Refuse("refuse.needs_server"))
	}
	deal, err := b.deal(c)
	if err != nil {
		return fail(err)
	}
	if err := b.remember(ctx, c); err != nil {
		return fail(err)
	}
	rounds, _ := strconv.Atoi(c.Text("rounds")) // It was checked, if it was given.
	card := live.Address{Token: c.Token, MessageID: interaction.Original}
	race, err := b.Store.CreateRace(ctx, deal.NewRace(c.origin(), c.difficulty()).InMatch(max(rounds, c.click.Rounds)), card)
	if err != nil {
		return fail(err)
	}
	response := reply(c.public.RaceCard(race, c.now))
	response.Shows = live.OfRace(race, c.now)
	return response, nil
}

// joinRace updates the race's public message, and sends the private board as a second message.
// The other order would leave no token that can edit the public one.
func (b *Bot) joinRace(ctx context.Context, c *call) (interaction.Response, error) {
	if err := b.remember(ctx, c); err != nil {
		return fail(err)
	}
	race, response, err := b.updateRace(ctx, c, func(r game.Race) (game.Race, error) { return r.Join(c.origin(), c.User.Name) })
	if err != nil {
		return response, err
	}
	own, _ := race.CopyOf(c.User.ID)
	board, err := b.showGame(ctx, c, render.GameView{Game: own})
	response.Messages = board.Messages
	return response, err
}

func (b *Bot) endRace(ctx context.Context, c *call) (interaction.Response, error) {
	_, response, err := b.updateRace(ctx, c, func(r game.Race) (game.Race, error) { return r.End(c.User.ID, c.isModerator(), c.now) })
	return response, err
}

// updateRace applies a rule and redraws the race's public message. Once joining has ended,
// a refused press redraws it too, in case it missed that change.
func (b *Bot) updateRace(ctx context.Context, c *call, rule func(game.Race) (game.Race, error)) (game.Race, interaction.Response, error) {
	race, err := b.Store.UpdateRace(ctx, c.click.Target, func(r game.Race) (game.Race, error) {
		if r.Guild != c.Guild {
			return r, game.ErrRaceGone
		}
		return rule(r)
	})
	_, refused := errors.AsType[*game.Refusal](err)
	if err != nil && (!refused || errors.Is(err, game.ErrRaceGone) || race.Phase(c.now) == game.Joining) {
		return race, interaction.Response{}, err
	}
	printer := b.cardPrinter(ctx, race)
	draw := printer.RaceCard
	if c.click.Verb == interaction.VerbEnd {
		draw = printer.RaceCardAfterEnd
	}
	response := update(draw(race, c.now))
	if !c.OnPrivate { // Only the public message is kept up to date, and never a private copy of it.
		response.Shows = live.OfRace(race, c.now)
	}
	return race, response, err
}

func (b *Bot) redrawRace(ctx context.Context, shown live.Stamp) (interaction.Message, live.Stamp, error) {
	now := b.Now()
	race, err := b.Store.Race(ctx, shown.ID)
	if err != nil {
		return interaction.Message{}, shown, err
	}
	return b.cardPrinter(ctx, race).RaceCard(race, now), live.OfRace(race, now), nil
}

// cardPrinter returns a printer in the language and style of the race's owner, whoever presses.
func (b *Bot) cardPrinter(ctx context.Context, r game.Race) *render.Printer {
	return b.Catalog.In(r.Locale).With(b.lookOf(ctx, r.Owner, false))
}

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

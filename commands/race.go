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
	rounds, _ := strconv.Atoi(c.Text("rounds")) // It was checked, if it was given.
	return b.dealRace(ctx, c, func(deal game.Deal, origin game.Origin, difficulty game.Difficulty) game.Race {
		return deal.NewRace(origin, difficulty).InMatch(max(rounds, c.click.Rounds))
	})
}

func (b *Bot) challenge(ctx context.Context, c *call) (interaction.Response, error) {
	return b.dealRace(ctx, c, game.Deal.NewChallenge)
}

// dealRace posts a race or a challenge on a new board. An easy one would be decided by lag, so it is medium unless the starter chooses.
func (b *Bot) dealRace(ctx context.Context, c *call, begin func(game.Deal, game.Origin, game.Difficulty) game.Race) (interaction.Response, error) {
	if err := c.needAudience(); err != nil {
		return fail(err)
	}
	difficulty := c.difficultyOr(game.Medium)
	deal := c.variant().Deal(difficulty, b.IntN, c.now)
	if err := b.remember(ctx, c); err != nil {
		return fail(err)
	}
	return b.postRace(ctx, c, begin(deal, c.origin(), difficulty))
}

// postChallenge posts the board of a game that the player has solved.
func (b *Bot) postChallenge(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.gameToPost(ctx, c, game.Game.CanChallenge)
	if err != nil {
		return fail(err)
	}
	if err := b.Store.ClaimShare(ctx, g, c.Channel, c.ID, game.Refuse("refuse.already_challenged")); err != nil {
		return fail(err)
	}
	return b.postRace(ctx, c, g.Challenge(c.origin()))
}

func (b *Bot) postRace(ctx context.Context, c *call, race game.Race) (interaction.Response, error) {
	race, err := b.Store.CreateRace(ctx, race, live.Address{Token: c.Token, MessageID: interaction.Original})
	if err != nil {
		return fail(err)
	}
	return b.showCard(ctx, c, race), nil
}

// showCard answers with a race's public message, which is then kept up to date.
func (b *Bot) showCard(ctx context.Context, c *call, race game.Race) interaction.Response {
	response := reply(b.cardPrinter(ctx, race).RaceCard(race, c.now))
	response.Shows = live.OfRace(race, c.now)
	return response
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
	return b.followWithGame(ctx, c, response, own)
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

// nextRace posts the card of a match's next round, or of a rematch. A later press gets a private
// copy of the latest card, so that the group stays together even if that card was lost or deleted.
func (b *Bot) nextRace(ctx context.Context, c *call) (interaction.Response, error) {
	race, err := b.latestRace(ctx, c, c.click.Target)
	switch {
	case errors.Is(err, game.ErrRaceGone) && c.click.Verb == interaction.VerbRematch:
		return b.race(ctx, c)
	case err == nil && race.ID == c.click.Target:
		race, err = b.beginAfter(ctx, c, race)
	}
	if err != nil {
		return fail(err)
	}
	if race.Opener != c.ID {
		return c.replyAs(true, func(p *render.Printer) interaction.Message { return p.RaceCard(race, c.now) }), nil
	}
	return b.showCard(ctx, c, race), nil
}

// latestRace returns the last of the rounds and rematches that have followed a race, or that race itself.
func (b *Bot) latestRace(ctx context.Context, c *call, id game.ID) (game.Race, error) {
	race, err := b.Store.Race(ctx, id)
	if err == nil && race.Guild != c.Guild {
		return race, game.ErrRaceGone
	}
	for err == nil {
		var next game.Race
		if next, err = b.Store.Race(ctx, race.NextID()); errors.Is(err, game.ErrRaceGone) {
			return race, nil
		}
		race = next
	}
	return race, err
}

// beginAfter returns the race that follows a closed one, which is a simultaneous press's if that came first.
func (b *Bot) beginAfter(ctx context.Context, c *call, closed game.Race) (game.Race, error) {
	if err := c.needAudience(); err != nil {
		return closed, err
	}
	next, err := closed.Next(c.origin(), c.isModerator(), b.IntN)
	if err != nil {
		return closed, err
	}
	if err := b.remember(ctx, c); err != nil { // The race's public message shows their name.
		return closed, err
	}
	return b.Store.CreateRound(ctx, closed.ID, next, live.Address{Token: c.Token, MessageID: interaction.Original})
}

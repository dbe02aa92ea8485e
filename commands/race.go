package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/store"
)

func (b *Bot) raceCommand() command {
	return b.define("clocks race", "command.race", b.race, b.difficultyOption())
}

func (b *Bot) race(ctx context.Context, c *call) (interaction.Response, error) {
	if c.Guild == 0 {
		return refuse(interaction.ErrNeedsServer)
	}
	board, err := c.difficulty().Deal(b.intN, c.now)
	if err != nil {
		return refuse(err)
	}
	if err := b.remember(ctx, c); err != nil {
		return refuse(err)
	}
	card := store.Card{Token: c.Token, MessageID: interaction.Original}
	race, err := b.store.CreateRace(ctx, game.NewRace(c.origin(), c.difficulty(), board), card)
	if err != nil {
		return refuse(err)
	}
	response := reply(c.public.RaceCard(race, c.now))
	response.Settled = b.keepCard(c, race)
	return response, nil
}

// joinRace updates the card and sends the board as a follow-up, because a
// private board's own token cannot reach the card.
func (b *Bot) joinRace(ctx context.Context, c *call) (interaction.Response, error) {
	if err := b.remember(ctx, c); err != nil {
		return refuse(err)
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
	_, response, err := b.updateRace(ctx, c, func(r game.Race) (game.Race, error) { return r.End(c.User.ID, c.now) })
	return response, err
}

// updateRace applies a rule and redraws the card. Once joining has ended a
// refused press redraws it too, since the card may have missed that.
func (b *Bot) updateRace(ctx context.Context, c *call, rule func(game.Race) (game.Race, error)) (game.Race, interaction.Response, error) {
	race, err := b.store.UpdateRace(ctx, c.press.Target, rule)
	refused := errors.Is(err, game.ErrRaceClosed) || errors.Is(err, game.ErrNotStarter)
	if err != nil && (!refused || race.Phase(c.now) == game.Joining) {
		return race, interaction.Response{}, err
	}
	response := update(b.catalog.In(race.Locale).RaceCard(race, c.now))
	response.Settled = b.keepCard(c, race)
	return race, response, err
}

// keepCard saves this interaction's token for later edits, once it is known to reach the card.
func (b *Bot) keepCard(c *call, race game.Race) func(context.Context, interaction.Delivery) error {
	return func(ctx context.Context, d interaction.Delivery) error {
		if !d.Shown {
			return nil
		}
		return b.store.CardShown(ctx, race, store.Card{Token: c.Token, MessageID: d.MessageID}, c.now)
	}
}

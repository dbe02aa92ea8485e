package commands

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/render"
)

var errNoGameHere = game.Refuse("refuse.no_game_here")

// resume brings back whatever the player did last in this channel and can go on with: a game, a run, or the card of a race.
func (b *Bot) resume(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.gameToResume(ctx, c)
	if err != nil {
		return fail(err)
	}
	race, err := b.raceToResume(ctx, c, g.ActedAt)
	switch {
	case err != nil:
		return fail(err)
	case race.ID == 0 && g.ID == 0:
		return fail(errNoGameHere)
	case race.ID == 0:
		return b.showAfresh(ctx, c, render.GameView{Game: g})
	}
	response := reply(b.cardPrinter(ctx, race).RaceCard(race, c.now))
	response.Shows = live.OfRace(race, c.now)
	if g.ID == 0 || g.Kind().Shared {
		return response, nil
	}
	// A challenge stays open for a day, and must not keep the player from their own game for so long.
	own, err := b.showGame(ctx, c, render.GameView{Game: g})
	response.Messages = append(response.Messages, own.Messages...)
	return response, err
}

// gameToResume returns an unfinished game, or the latest board of a run that is still on. It is zero if there is neither.
func (b *Bot) gameToResume(ctx context.Context, c *call) (game.Game, error) {
	unfinished, err := b.Store.GameToResume(ctx, c.User.ID, c.Channel, c.now)
	if err != nil && !errors.Is(err, game.ErrGameGone) {
		return unfinished, err
	}
	board, err := b.Store.RunPlayedSince(ctx, c.User.ID, c.Channel, unfinished.ActedAt)
	if run := board.RunNow(); run.IsOn() && run.Length > 0 {
		return board, err
	}
	return unfinished, err
}

// raceToResume returns an open race or challenge, or a match with rounds left, in which the player has acted since a time. It is zero if there is none.
func (b *Bot) raceToResume(ctx context.Context, c *call, since time.Time) (game.Race, error) {
	ids, err := b.Store.RacesPlayedSince(ctx, c.User.ID, c.Channel, since)
	for _, id := range ids {
		race, err := b.latestRace(ctx, c, id)
		if err != nil || race.Phase(c.now) != game.Closed || race.HasNextRound() {
			return race, err
		}
	}
	return game.Race{}, err
}

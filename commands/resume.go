package commands

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

var errNoGameHere = game.Refuse("refuse.no_game_here")

// A resumable is a game, or else a race, that a player can go on with.
type resumable struct {
	game   game.Game
	race   game.Race
	usedAt time.Time
}

func (r resumable) id() game.ID { return cmp.Or(r.game.ID, r.race.ID) }

// resume brings back what the player did last in this channel, and offers a button for anything else that is still open.
func (b *Bot) resume(ctx context.Context, c *call) (interaction.Response, error) {
	open, err := b.resumables(ctx, c)
	if c.Kind == interaction.KindButton {
		open = slices.DeleteFunc(open, func(r resumable) bool { return r.id() != c.click.Target })
	}
	if err != nil || len(open) == 0 {
		return fail(cmp.Or(err, errNoGameHere))
	}
	response, err := b.bringBack(ctx, c, open[0])
	if err != nil || len(open) == 1 {
		return response, err
	}
	var others []interaction.Button
	for _, r := range open[1:] {
		others = append(others, c.private.ResumeButton(r.game, r.race))
	}
	response.Messages = append(response.Messages, c.private.AlsoOpen(others))
	return response, nil
}

func (b *Bot) bringBack(ctx context.Context, c *call, r resumable) (interaction.Response, error) {
	if r.game.ID != 0 {
		return b.showAfresh(ctx, c, render.GameView{Game: r.game})
	}
	return b.showCard(ctx, c, r.race), nil
}

// resumables lists the player's latest unfinished game, run that is still on, and race that is not over, the last used first.
func (b *Bot) resumables(ctx context.Context, c *call) (open []resumable, err error) {
	g, err := b.Store.GameToResume(ctx, c.User.ID, c.Channel, c.now)
	if err == nil {
		open = append(open, resumable{game: g, usedAt: g.ActedAt})
	} else if !errors.Is(err, game.ErrGameGone) {
		return nil, err
	}
	board, err := b.Store.LatestRun(ctx, c.User.ID, c.Channel)
	if err != nil {
		return nil, err
	}
	if run := board.RunNow(); run.IsOn() && run.Length > 0 && board.ID != g.ID {
		open = append(open, resumable{game: board, usedAt: board.ActedAt})
	}
	played, err := b.Store.RacesPlayed(ctx, c.User.ID, c.Channel)
	for _, part := range played {
		race, err := b.latestRace(ctx, c, part.ID)
		if err != nil {
			return nil, err
		}
		if race.ID != g.Race && (race.Phase(c.now) != game.Closed || race.HasNextRound()) {
			open = append(open, resumable{race: race, usedAt: part.LastAt})
			break
		}
	}
	slices.SortStableFunc(open, func(a, b resumable) int { return b.usedAt.Compare(a.usedAt) })
	return open, err
}

package commands

import (
	"context"
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) dailyCommand() command {
	return b.define("clocks daily", "command.daily", b.daily, b.textOption("puzzle", "option.puzzle"))
}

func (b *Bot) daily(ctx context.Context, c *call) (interaction.Response, error) {
	server, err := b.store.Server(ctx, c.Guild)
	if err != nil {
		return refuse(err)
	}
	var view render.GameView
	var puzzle game.Puzzle
	player, opened, err := b.store.UpdatePlayer(ctx, c.User.ID, c.now, func(p game.Player) (_ game.Player, games []game.Game, err error) {
		if view.ZoneCopied = !p.Zone.IsSet(); view.ZoneCopied {
			p.Zone = server.Zone.OrUTC()
		}
		today := p.Today(c.now)
		if puzzle = today; c.has("puzzle") {
			if puzzle, err = game.ParsePuzzle(c.Text("puzzle"), today); err != nil {
				return p, nil, err
			}
		}
		if puzzle < today {
			return p.Practise(puzzle), nil, nil
		}
		p, games = p.OpenToday(c.origin())
		return p, games, nil
	})
	if err != nil {
		return refuse(err)
	}
	view.Player = &player
	if view.Game, err = b.dailyGame(ctx, c, puzzle, puzzle < player.Today(c.now), len(opened) > 0); err != nil {
		return refuse(err)
	}
	return b.showGame(ctx, c, view)
}

// dailyGame returns the ranked game of a puzzle. For a past one that has none
// still open, it starts an unranked game.
func (b *Bot) dailyGame(ctx context.Context, c *call, puzzle game.Puzzle, past, justOpened bool) (game.Game, error) {
	g, err := b.store.DailyGame(ctx, c.User.ID, puzzle)
	open := err == nil && g.Status(c.now) == game.Playing && g.Counts(c.now)
	switch {
	case err != nil && !errors.Is(err, game.ErrGameGone):
		return g, err
	case past && !open:
		return b.store.CreateGame(ctx, game.NewArchive(c.origin(), puzzle))
	case open && !justOpened:
		return g, b.store.ReopenGame(ctx, g.ID, c.Channel, c.now)
	}
	return g, err
}

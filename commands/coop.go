package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) coopCommand() command {
	return b.define("clocks coop", "command.coop", b.coop, b.difficultyOption(), b.textOption("board", "option.own_board"))
}

func (b *Bot) coop(ctx context.Context, c *call) (interaction.Response, error) {
	if c.Guild == 0 {
		return refuse(interaction.ErrNeedsServer)
	}
	g, err := b.newGame(ctx, c, game.Coop)
	if err != nil {
		return refuse(err)
	}
	if c.isCurrentPuzzle(g.Start) {
		return refuse(game.ErrCurrentPuzzle)
	}
	return b.start(ctx, c, g)
}

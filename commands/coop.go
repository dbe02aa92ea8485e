package commands

import (
	"cmp"
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) coop(ctx context.Context, c *call) (interaction.Response, error) {
	if c.Guild == 0 {
		return fail(game.Refuse("refuse.needs_server"))
	}
	g, err := b.newGame(ctx, c, game.Coop)
	if err != nil {
		return fail(err)
	}
	if c.has("board") {
		contested, err := b.isContested(ctx, c, game.Deal{Keypad: g.Keypad, Board: g.Start})
		if contested || err != nil {
			return fail(cmp.Or(err, game.Refuse("refuse.current_puzzle")))
		}
	}
	return b.start(ctx, c, g)
}

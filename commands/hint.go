package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) hint(ctx context.Context, c *call) (interaction.Response, error) {
	switch {
	case !c.has("board") && c.has("keys"):
		return fail(game.RefuseText("refuse.missing", "board"))
	case !c.has("board"):
		return b.hintLatestGame(ctx, c)
	}
	deal, notation, err := b.readBoard(ctx, c)
	if err == nil {
		err = checkPlayable(deal)
	}
	if err != nil {
		return fail(err)
	}
	return reply(c.private.Hint(deal.Keypad, deal.Board, notation)), nil
}

func (b *Bot) hintLatestGame(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := latestGame(ctx, c, b.Store.LatestGame)
	if err != nil {
		return fail(err)
	}
	if g.HintWouldLose() {
		return b.showGame(ctx, c, render.GameView{Game: g, ConfirmingHint: true})
	}
	if g, err = b.apply(ctx, c, g.ID, c.act(game.Hint, g.State().Board)); err != nil {
		return fail(err)
	}
	message, err := b.drawGame(ctx, c.private, render.GameView{Game: g, Now: c.now, AskedForHint: true})
	if err != nil {
		return fail(err)
	}
	if g.Kind().Shared {
		// Remove the keys. Presses on this private copy would not update the board in the channel.
		message.Private, message.Rows, message.Plain = true, nil, nil
	}
	return reply(message), nil
}

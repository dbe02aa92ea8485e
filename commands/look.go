package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// lookOf returns how messages are drawn for a player. The text look always works,
// so it also stands in when their choice cannot be read.
func (b *Bot) lookOf(ctx context.Context, player game.UserID, mayAttach bool) render.Look {
	look := render.Look{Assets: b.assets(), Files: mayAttach}
	if look.Emojis == nil && !look.Files {
		return look
	}
	if text, err := b.store.PrefersText(ctx, player); text || err != nil {
		return look.AsText()
	}
	return look
}

// dress gives a call's printers the look of whoever asks.
func (b *Bot) dress(ctx context.Context, c *call) {
	look := b.lookOf(ctx, c.User.ID, c.BotPermissions.Lacks(interaction.AttachFiles) == 0)
	c.private, c.public = c.private.With(look), c.public.With(look)
}

// groupPrinter keeps a group's message in its starter's language and look, whoever presses.
func (b *Bot) groupPrinter(ctx context.Context, origin game.Origin) *render.Printer {
	return b.catalog.In(origin.Locale).With(b.lookOf(ctx, origin.Owner, false))
}

package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// look returns how messages are drawn at present, for a player who has chosen text or has not.
func (b *Bot) look(text, mayAttach bool) render.Look {
	look := render.Look{Assets: b.Assets(), Files: mayAttach}
	if text {
		return look.AsText()
	}
	return look
}

// lookOf reads a player's choice. The text style always works, so it also stands in when the choice cannot be read.
func (b *Bot) lookOf(ctx context.Context, player game.UserID, mayAttach bool) render.Look {
	text, err := b.Store.PrefersText(ctx, player)
	return b.look(text || err != nil, mayAttach)
}

// useStyle makes the call's printers draw in the asker's style.
func (b *Bot) useStyle(ctx context.Context, c *call) {
	look := b.lookOf(ctx, c.User.ID, c.ShowsPictures || c.BotPermissions.Lacks(interaction.AttachFiles) == 0)
	c.private, c.public = c.private.With(look), c.public.With(look)
}

// gamePrinter returns a printer in the style of the game's owner. A shared game also keeps the owner's language, whoever presses.
func (b *Bot) gamePrinter(g game.Game, locale string) *render.Printer {
	if g.Kind().Shared {
		locale = g.Locale
	}
	return b.Catalog.In(locale).With(b.look(g.TextLook, false))
}

// cardPrinter returns a printer in the language and style of the race's owner, whoever presses.
func (b *Bot) cardPrinter(ctx context.Context, r game.Race) *render.Printer {
	return b.Catalog.In(r.Locale).With(b.lookOf(ctx, r.Owner, false))
}

package commands

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// A call is a request with what every handler needs beside it.
type call struct {
	interaction.Request
	click           interaction.Click // zero unless it is a button
	now             time.Time
	private, public *render.Printer // for replies of each kind
	route           string
	remembered      bool
}

func (b *Bot) newCall(req interaction.Request) *call {
	look := b.look(true, false)
	return &call{
		Request: req, now: b.Now(), route: "unknown",
		private: b.Catalog.In(req.Locale).With(look), public: b.Catalog.In(req.PublicLocale()).With(look),
	}
}

func (c *call) origin() game.Origin {
	return game.Origin{ID: c.ID, Owner: c.User.ID, Guild: c.Guild, Channel: c.Channel, Locale: c.PublicLocale(), StartedAt: c.now}
}

func (c *call) isModerator() bool { return c.Permissions.Lacks(interaction.ManageMessages) == 0 }

// replyAs draws a reply that may be public or private, in the language that goes with that.
func (c *call) replyAs(private bool, draw func(*render.Printer) interaction.Message) interaction.Response {
	printer := c.public
	if private {
		printer = c.private
	}
	message := draw(printer)
	message.Private = private
	return reply(message)
}

func reply(messages ...interaction.Message) interaction.Response {
	return interaction.Response{Messages: messages}
}

func update(message interaction.Message) interaction.Response {
	return interaction.Response{Update: &message}
}

// fail is a handler's answer when it has nothing to show but a refusal or a fault.
func fail(err error) (interaction.Response, error) { return interaction.Response{}, err }

func (c *call) has(option string) bool {
	_, given := c.Options[option]
	return given
}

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
	look := b.lookOf(ctx, c.User.ID, c.ShowsPictures)
	c.private, c.public = c.private.With(look), c.public.With(look)
}

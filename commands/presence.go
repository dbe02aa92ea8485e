package commands

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/render"
)

// askTimeout bounds a request that a handler makes to Discord. It leaves time to answer without a deferral.
const askTimeout = 1500 * time.Millisecond

// needMember refuses if the server has added the commands but not the bot itself, which only
// Discord can tell. If Discord does not answer, it lets the command go on.
func (b *Bot) needMember(ctx context.Context, c *call) error {
	if b.InServer == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	switch member, err := b.InServer(ctx, c.Guild); {
	case err != nil:
		b.Log.WarnContext(ctx, "membership not checked", "server", c.Guild, "error", err)
	case !member:
		return b.noMember()
	}
	return nil
}

func (b *Bot) noMember() error {
	return &game.Refusal{Message: "admin.no_member", Vars: render.Vars{"Link": b.InviteURL}}
}

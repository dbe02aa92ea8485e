package commands

import (
	"context"
	"time"

	"clocksbot/internal/interaction"
)

// askTimeout bounds a request that a handler makes to Discord. It leaves time to answer without a deferral.
const askTimeout = 1500 * time.Millisecond

// needMember refuses where a server has added the commands without the bot, which only Discord can tell.
// If it cannot be asked, nothing is refused: whatever then fails is reported as it happens.
func (b *Bot) needMember(ctx context.Context, c *call) error {
	if b.inServer == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	switch member, err := b.inServer(ctx, c.Guild); {
	case err != nil:
		b.log.WarnContext(ctx, "membership not checked", "server", c.Guild, "error", err)
	case !member:
		return &interaction.NoMemberError{InviteURL: b.inviteURL}
	}
	return nil
}

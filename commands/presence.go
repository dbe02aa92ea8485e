package commands

import (
	"context"
	"time"

	"clocksbot/internal/interaction"
)

// presenceTimeout leaves time to answer without a deferral.
const presenceTimeout = 1500 * time.Millisecond

// needMember refuses where the bot is known to be no member of the server. If Discord
// cannot be asked it refuses nothing: whatever then fails is reported as it happens.
func (b *Bot) needMember(ctx context.Context, c *call) error {
	if !c.Guild.IsServer() {
		return interaction.ErrServerOnly
	}
	member := !c.NotInstalled
	if member && b.inServer != nil {
		ctx, cancel := context.WithTimeout(ctx, presenceTimeout)
		defer cancel()
		var err error
		if member, err = b.inServer(ctx, c.Guild); err != nil {
			b.log.WarnContext(ctx, "membership not checked", "server", c.Guild, "error", err)
			return nil
		}
	}
	if !member {
		return &interaction.NoMemberError{InviteURL: b.inviteURL}
	}
	return nil
}

package discord

import (
	"context"
	"fmt"
	"net/http"

	"clocksbot/internal/game"
)

const codeUnknownMember = 10007

// HasLeft asks, once, whether a user is no longer in a server. It fails only if asking again may help.
func (a *Application) HasLeft(ctx context.Context, guild game.GuildID, user game.UserID) (bool, error) {
	_, err := a.client.call(ctx, http.MethodGet, fmt.Sprintf("guilds/%d/members/%d", guild, user), payload{})
	if isTransient(err) || wasTurnedAway(err) {
		return false, err
	}
	return refusal(err).code == codeUnknownMember, nil
}

package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"clocksbot/internal/game"
)

// InServer asks whether the bot is a member of a server. It makes one attempt.
func (a *Application) InServer(ctx context.Context, guild game.GuildID) (bool, error) {
	_, err := a.client.call(ctx, http.MethodGet, fmt.Sprintf("guilds/%d", guild), payload{})
	if meansAbsent(err) {
		return false, nil
	}
	return err == nil, err
}

// Servers lists every server that the bot is in. It returns all of them or an error.
func (a *Application) Servers(ctx context.Context) ([]game.GuildID, error) {
	const pageSize = 200
	type guild struct {
		ID game.GuildID `json:"id,string"`
	}
	var ids []game.GuildID
	for after := game.GuildID(0); ; after = slices.Max(ids) {
		page, err := get[[]guild](ctx, a.client, fmt.Sprintf("users/@me/guilds?limit=%d&after=%d", pageSize, after))
		if err != nil {
			return nil, fmt.Errorf("list servers: %w", err)
		}
		if len(page) == 0 { // A short page is not always the last.
			return ids, nil
		}
		for _, g := range page {
			ids = append(ids, g.ID)
		}
		if !pause(ctx, time.Second/5) { // Pause, so that the daily posts keep their share of the rate limit.
			return nil, ctx.Err()
		}
	}
}

// HasLeft asks whether a user has left a server. It makes one attempt, and fails only if asking again may help.
func (a *Application) HasLeft(ctx context.Context, guild game.GuildID, user game.UserID) (bool, error) {
	_, err := a.client.call(ctx, http.MethodGet, fmt.Sprintf("guilds/%d/members/%d", guild, user), payload{})
	if isTransient(err) || wasTurnedAway(err) {
		return false, err
	}
	return refusal(err).code == codeUnknownMember, nil
}

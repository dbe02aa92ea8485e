package discord

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
)

// historyPage is the most messages that Discord lists at once.
const historyPage = 100

// FindPost looks in a channel for a message that [Application.Post] may have sent at a time, or soon after.
// It returns the id of one that it finds, and fails only if asking again may help.
func (a *Application) FindPost(ctx context.Context, channel game.ChannelID, sentAt time.Time) (game.ID, game.Finding, error) {
	id, finding, err := a.findPost(ctx, channel, game.IDAt(sentAt.Add(-time.Minute))) // Discord's clock may be behind ours.
	if err != nil && !isTransient(err) && !wasTurnedAway(err) {
		return 0, game.CannotTell, nil
	}
	return id, finding, err
}

func (a *Application) findPost(ctx context.Context, channel game.ChannelID, after game.ID) (game.ID, game.Finding, error) {
	// The library's Message cannot decode the Components V2 that other bots send.
	type message struct {
		ID     game.ID `json:"id,string"`
		Author struct {
			ID int64 `json:"id,string"`
		} `json:"author"`
		Webhook string `json:"webhook_id"` // A reply to an interaction has one.
	}
	messages, err := getOnce[[]message](ctx, a.client, fmt.Sprintf("channels/%d/messages?after=%d&limit=%d", channel, after, historyPage))
	switch at := slices.IndexFunc(messages, func(m message) bool { return m.Author.ID == a.ID && m.Webhook == "" }); {
	case err != nil:
		return 0, game.CannotTell, err
	case at >= 0:
		return messages[at].ID, game.Found, nil
	case len(messages) == historyPage:
		return 0, game.CannotTell, nil
	case len(messages) > 0:
		return 0, game.Absent, nil
	}
	// The list is also empty when the bot lacks Read Message History. The channel still names its newest message.
	state, err := getOnce[discordgo.Channel](ctx, a.client, fmt.Sprintf("channels/%d", channel))
	if newest, _ := strconv.ParseInt(state.LastMessageID, 10, 64); err == nil && game.ID(newest) <= after {
		return 0, game.Absent, nil
	}
	return 0, game.CannotTell, err
}

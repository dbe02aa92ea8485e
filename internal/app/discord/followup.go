package discord

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// threadMinutes is how long a post's thread stays open after its last message.
const threadMinutes = 24 * 60

// EditPost replaces a message that [Application.Post] sent, once. It pings nobody, and fails with a [news.Trouble] if Discord refuses.
func (a *Application) EditPost(ctx context.Context, channel game.ChannelID, id game.ID, message interaction.Message) error {
	_, err := a.client.call(ctx, http.MethodPatch, fmt.Sprintf("channels/%d/messages/%d", channel, id), asEdit(message))
	return withTrouble(err)
}

// OpenThread opens a public thread on a message, unless it has one. It fails with a [news.Trouble] if Discord refuses.
func (a *Application) OpenThread(ctx context.Context, channel game.ChannelID, id game.ID, name string) error {
	body := jsonPayload(discordgo.ThreadStart{Name: name, AutoArchiveDuration: threadMinutes})
	_, err := a.client.call(ctx, http.MethodPost, fmt.Sprintf("channels/%d/messages/%d/threads", channel, id), body)
	if refusal(err).code == codeHasThread {
		return nil
	}
	return withTrouble(err)
}

var troubles = map[int]news.Trouble{
	codeUnknownChannel: news.Gone, codeUnknownMessage: news.Gone, codeUnknownRole: news.Gone, codeUnknownMember: news.Left,
	codeMissingAccess: news.Denied, codeMissingPermissions: news.Denied,
}

// withTrouble adds the meaning of a refusal to its error. An error that may pass is left as it is.
func withTrouble(err error) error {
	if err == nil || isTransient(err) || wasTurnedAway(err) {
		return err
	}
	return fmt.Errorf("%w: %w", cmp.Or(troubles[refusal(err).code], news.Refused), err)
}

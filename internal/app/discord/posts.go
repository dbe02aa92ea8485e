package discord

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// Post sends a message to a channel, once, and returns its id. Discord drops a repeat of the nonce for a few minutes.
func (a *Application) Post(ctx context.Context, channel game.ChannelID, nonce string, message interaction.Message) (game.ID, error) {
	id, err := createdID(a.withFallback(message, asPost(nonce), func(body payload) ([]byte, error) {
		return a.client.call(ctx, http.MethodPost, fmt.Sprintf("channels/%d/messages", channel), body)
	}))
	return parseID[game.ID](id), asFailure(err)
}

// threadMinutes is how long a post's thread stays open after its last message.
const threadMinutes = 24 * 60

// EditPost replaces a message that [Application.Post] sent, once. An edit notifies nobody.
func (a *Application) EditPost(ctx context.Context, channel game.ChannelID, id game.ID, message interaction.Message) error {
	_, err := a.client.call(ctx, http.MethodPatch, fmt.Sprintf("channels/%d/messages/%d", channel, id), asEdit(message))
	return asFailure(err)
}

// OpenThread opens a public thread on a message, unless it has one.
func (a *Application) OpenThread(ctx context.Context, channel game.ChannelID, id game.ID, name string) error {
	body := jsonPayload(discordgo.ThreadStart{Name: name, AutoArchiveDuration: threadMinutes})
	_, err := a.client.call(ctx, http.MethodPost, fmt.Sprintf("channels/%d/messages/%d/threads", channel, id), body)
	if refusal(err).code == codeHasThread {
		return nil
	}
	return asFailure(err)
}

// FindPost returns the id of a message that [Application.Post] has sent to a channel since a time, or zero.
// certain is false if the bot may not read the channel, or it has too many messages. It fails only if asking again may help.
func (a *Application) FindPost(ctx context.Context, channel game.ChannelID, since time.Time) (id game.ID, certain bool, err error) {
	id, certain, err = a.findPost(ctx, channel, game.IDAt(since))
	if err = asFailure(err); news.FailureIn(err).Lasts() {
		return 0, false, nil
	}
	return id, certain, err
}

func (a *Application) findPost(ctx context.Context, channel game.ChannelID, after game.ID) (id game.ID, certain bool, err error) {
	const pageSize, mostPages = 100, 10
	// The library's Message cannot decode the Components V2 that other bots send.
	type message struct {
		ID     game.ID `json:"id,string"`
		Author struct {
			ID int64 `json:"id,string"`
		} `json:"author"`
		Webhook string `json:"webhook_id"` // A reply to an interaction has one.
	}
	for page := range mostPages {
		messages, err := getOnce[[]message](ctx, a.client, fmt.Sprintf("channels/%d/messages?after=%d&limit=%d", channel, after, pageSize))
		if err != nil {
			return 0, false, err
		}
		for _, m := range messages {
			if m.Author.ID == a.ID && m.Webhook == "" {
				id = max(id, m.ID)
			}
			after = max(after, m.ID)
		}
		switch {
		case page == 0 && len(messages) == 0:
			// The list is also empty when the bot lacks Read Message History. The channel still names its newest message.
			state, err := getOnce[discordgo.Channel](ctx, a.client, fmt.Sprintf("channels/%d", channel))
			return 0, parseID[game.ID](state.LastMessageID) <= after, err
		case id != 0 || len(messages) < pageSize:
			return id, true, nil
		}
		pause(ctx, time.Second/2) // The caller has paced only the first page.
	}
	return 0, false, nil
}

// SendDM opens the bot's direct messages with a user, and sends one as [Application.Post] does.
func (a *Application) SendDM(ctx context.Context, user game.UserID, nonce string, message interaction.Message) (game.ChannelID, error) {
	type recipient struct {
		ID game.UserID `json:"recipient_id,string"`
	}
	id, err := createdID(a.client.call(ctx, http.MethodPost, "users/@me/channels", jsonPayload(recipient{user})))
	if err != nil {
		return 0, asFailure(err)
	}
	channel := parseID[game.ChannelID](id)
	_, err = a.Post(ctx, channel, nonce, message)
	return channel, err
}

// maxNonce is the length of the longest nonce that Discord takes.
const maxNonce = 25

// A Probe is a message that was posted only to see whether Discord accepts it. Unlike other
// messages it is never replaced by its plain form, because that would hide a refusal.
type Probe struct {
	client *Client
	path   string
}

// PostProbe posts a message that the caller must delete. If the answer is lost, it asks again under
// the same nonce, which gives the message's id and posts no second one. Give it a context that is
// not cancelled: a request that is cut short may still post the message.
func (a *Application) PostProbe(ctx context.Context, channel game.ChannelID, m interaction.Message) (Probe, error) {
	path := fmt.Sprintf("channels/%d/messages", channel)
	body := attach(asPost(rand.Text()[:maxNonce])(m), m.File)
	id, err := createdID(a.client.retry(ctx, http.MethodPost, path, body, isTransient))
	return Probe{a.client, path + "/" + id}, err
}

// Edit replaces the message.
func (p Probe) Edit(ctx context.Context, m interaction.Message) error {
	_, err := p.client.retry(ctx, http.MethodPatch, p.path, attach(asEdit(m), m.File), isTransient)
	return err
}

// Delete removes the message. One that is gone already counts as deleted.
func (p Probe) Delete(ctx context.Context) error {
	if _, err := p.client.retry(ctx, http.MethodDelete, p.path, payload{}, isTransient); refusal(err).code != codeUnknownMessage {
		return err
	}
	return nil
}

// IsRefusal reports whether Discord considered a request and refused it. After any other failure, the request may have taken effect.
func IsRefusal(err error) bool { return err != nil && !isTransient(err) }

// IsAboutChannel reports whether a message was refused because the channel does not exist, or the bot lacks a permission there.
func IsAboutChannel(err error) bool {
	code := refusal(err).code
	return code == codeUnknownChannel || code == codeMissingAccess || code == codeMissingPermissions
}

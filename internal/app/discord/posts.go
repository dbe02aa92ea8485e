package discord

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// Post sends a message to a channel, once, and returns its id. Discord drops a repeat of the nonce
// for a few minutes. The error explains any outcome but game.Delivered.
func (a *Application) Post(ctx context.Context, channel game.ChannelID, nonce string, message interaction.Message) (game.ID, game.PostOutcome, error) {
	answer, err := a.withFallback(message, asPost(nonce), func(body payload) ([]byte, error) {
		return a.client.call(ctx, http.MethodPost, fmt.Sprintf("channels/%d/messages", channel), body)
	})
	if err != nil {
		return 0, outcomeOf(err), err
	}
	id, _ := createdID(answer, nil) // The post has arrived. If its id cannot be read, the bot just never edits it.
	return parseID[game.ID](id), game.Delivered, nil
}

func outcomeOf(err error) game.PostOutcome {
	switch answer := refusal(err); {
	case answer.status == http.StatusServiceUnavailable:
		return game.Doubtful
	case wasTurnedAway(err):
		return game.Unsent
	case isTransient(err):
		return game.Unconfirmed
	case answer.code == codeUnknownChannel, answer.code == codeUnknownGuild:
		return game.ChannelGone
	case dmRefusals[answer.code] != "":
		return dmRefusals[answer.code]
	case answer.code == codeThreadArchived, answer.code == codeThreadLocked:
		return game.Archived
	case answer.code == codeMissingAccess, answer.code == codeMissingPermissions:
		return game.NoPermission
	}
	return game.Rejected
}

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

// dmRefusals holds Discord's codes for a user who can get no direct message from the bot.
var dmRefusals = map[int]game.PostOutcome{50007: game.DMsClosed, 50278: game.NoSharedServer}

// SendDM opens the bot's direct messages with a user, and sends one as [Application.Post] does.
func (a *Application) SendDM(ctx context.Context, user game.UserID, nonce string, message interaction.Message) (game.ChannelID, game.PostOutcome, error) {
	type recipient struct {
		ID game.UserID `json:"recipient_id,string"`
	}
	id, err := createdID(a.client.call(ctx, http.MethodPost, "users/@me/channels", jsonPayload(recipient{user})))
	if outcome, refused := dmRefusals[refusal(err).code]; refused {
		return 0, outcome, err
	}
	if err != nil {
		return 0, game.Unsent, err
	}
	channel := parseID[game.ChannelID](id)
	_, outcome, err := a.Post(ctx, channel, nonce, message)
	return channel, outcome, err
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

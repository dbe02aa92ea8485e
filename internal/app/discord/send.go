package discord

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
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

// createdID reads the id of what a request made, unless that failed.
func createdID(answer []byte, err error) (string, error) {
	created, err := decoded[wireAsset](answer, err)
	return created.ID, err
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

// Edit replaces a message through an interaction's token, once. When it fails,
// again reports whether a later attempt may succeed.
func (a *Application) Edit(ctx context.Context, token, messageID string, message interaction.Message) (again bool, err error) {
	_, err = a.withFallback(message, asEdit, func(body payload) ([]byte, error) {
		return a.client.call(ctx, http.MethodPatch, a.webhook(token)+"/messages/"+messageID, body)
	})
	return isTransient(err), err
}

func (a *Application) webhook(token string) string {
	return "webhooks/" + strconv.FormatInt(a.ID, 10) + "/" + token
}

// withFallback makes a request that carries a message and its file. If Discord refuses a message
// that has a plain form, it makes the request again with that form.
func (a *Application) withFallback(m interaction.Message, encode encoding, request func(payload) ([]byte, error)) ([]byte, error) {
	answer, err := request(attach(encode(m), m.File))
	switch {
	case m.Plain != nil && refusal(err).code == codeInvalidBody:
		a.assets.setEmojis(nil) // Use text until the emojis have been listed again.
	case m.Plain == nil || m.File == nil || !mayConcernFile(err):
		return answer, err
	}
	plain := m.Plain()
	plain.Private = m.Private
	return request(attach(encode(plain), plain.File))
}

// fitsInline reports whether a message may be sent as the HTTP endpoint's answer. That answer cannot carry a
// file, and Discord does not report refusing it, so it must not need a fallback.
func fitsInline(m interaction.Message) bool {
	return m.File == nil && m.Plain == nil && !slices.ContainsFunc(m.Rows, func(row []interaction.Button) bool {
		return slices.ContainsFunc(row, func(b interaction.Button) bool { return b.Emoji != nil && b.Emoji.ID != "" })
	})
}

package discord

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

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

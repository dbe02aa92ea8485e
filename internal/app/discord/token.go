package discord

import (
	"net/http"
	"strings"
	"time"
)

// probeEvery is how often one request may try a token that Discord has rejected.
const probeEvery = 5 * time.Minute

// needsToken reports whether Discord checks the bot's token. An interaction has a token of its own, and anybody may ask where the gateway is.
func (r route) needsToken() bool {
	return !r.answersInteraction() && !strings.HasSuffix(r.path, "/gateway")
}

// mayUseToken is true while Discord accepts the token, and otherwise once for each probe.
func (h *holdBack) mayUseToken() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.nextProbe.IsZero() {
		return true
	}
	if h.clock.steady().Before(h.nextProbe) {
		return false
	}
	h.nextProbe = h.clock.steady().Add(probeEvery)
	return true
}

// noteToken remembers what the status of a reply says about the token.
func (h *holdBack) noteToken(status int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	rejected := !h.nextProbe.IsZero()
	switch {
	case status == http.StatusUnauthorized && !rejected:
		h.nextProbe = h.clock.steady().Add(probeEvery)
		h.log.Error("posts, roles and reminders wait until you restart the bot with a new token", "error", ErrBadToken)
	case status < http.StatusBadRequest && rejected:
		h.nextProbe = time.Time{}
		h.log.Info("Discord accepts the token again")
	}
}

// TokenIsRejected reports whether Discord has rejected the bot's token, and has not accepted it since.
func (a *Application) TokenIsRejected() bool {
	h := a.client.hold
	h.mu.Lock()
	defer h.mu.Unlock()
	return !h.nextProbe.IsZero()
}

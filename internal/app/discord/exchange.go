package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"

	"clocksbot/internal/interaction"
)

var errAnswered = errors.New("another delivery of the interaction was answered")

// An exchange is one interaction on its way to being answered.
type exchange struct {
	app      *Application
	req      interaction.Request
	received time.Time

	// inline is set at the HTTP endpoint, and sends the first response as the HTTP answer. It is
	// called with nil if that response went by the callback route instead.
	inline func(body []byte) error

	deferred bool
	firstErr error
	latency  time.Duration
}

func (e *exchange) late() bool {
	return e.latency > discordgo.InteractionDeadline || e.firstErr != nil && !errors.Is(e.firstErr, errAnswered)
}

// acknowledge tells Discord that the answer will come later. Autocomplete does not allow that.
func (e *exchange) acknowledge() {
	if e.req.Kind != interaction.KindAutocomplete {
		e.deferred = true
		e.respond(context.Background(), interaction.Message{}, asDeferral(e.req.Kind), false)
	}
}

// reply sends the update and the messages of a response, and says what became of the first of them.
// It fails with errAnswered if the response was not needed.
func (e *exchange) reply(ctx context.Context, r interaction.Response) (interaction.Delivery, error) {
	delivery := interaction.Delivery{MessageID: interaction.Original, Shows: r.Shows, Ranks: r.Ranks}
	rest := r.Messages
	if r.Update == nil && len(rest) > 0 {
		rest = rest[1:]
	}
	var err error
	switch {
	case e.req.Kind == interaction.KindAutocomplete:
		e.respond(ctx, interaction.Message{}, asChoices(r.Choices), true)
	case !e.deferred && r.Update != nil:
		e.respond(ctx, *r.Update, asUpdate, len(rest) == 0)
	case !e.deferred:
		e.respond(ctx, r.Messages[0], asReply, len(rest) == 0)
	case e.firstErr == nil:
		delivery.MessageID, err = e.replaceDeferral(ctx, r)
	}
	if e.firstErr != nil { // Discord takes no follow-up without a first response.
		return delivery, e.firstErr
	}
	delivery.Shown = err == nil
	// A failed edit does not stop these: a player who joins a race needs their board even if the card is out of date.
	for _, message := range rest {
		_, failure := e.followUp(ctx, message)
		err = errors.Join(err, failure)
	}
	return delivery, err
}

// respond sends the first response. It goes in the HTTP answer only if it is alone, because a later message could arrive before it.
func (e *exchange) respond(ctx context.Context, m interaction.Message, encode encoding, alone bool) {
	defer func() { e.latency = time.Since(e.received) }()
	if e.inline != nil && alone && fitsInline(m) {
		e.firstErr = e.inline(encode(m).data)
		return
	}
	_, e.firstErr = e.app.withFallback(m, encode, func(body payload) ([]byte, error) { return nil, e.postInTime(ctx, body) })
	if e.inline != nil {
		_ = e.inline(nil) // End the HTTP request, because the response has already been sent.
	}
}

// postInTime posts a first response, and retries for as long as it can still arrive in time.
func (e *exchange) postInTime(ctx context.Context, body payload) error {
	const journey = 100 * time.Millisecond
	left := max(discordgo.InteractionDeadline-journey-time.Since(e.received), time.Nanosecond) // Zero would mean no limit.
	mayHaveArrived := false
	worthRetrying := func(err error) bool {
		mayHaveArrived = mayHaveArrived || isTransient(err) && !isRateLimit(err)
		return isTransient(err)
	}
	path := fmt.Sprintf("interactions/%d/%s/callback", e.req.ID, e.req.Token)
	_, err := e.app.client.retry(ctx, http.MethodPost, path, body, worthRetrying, backoff.WithMaxTries(0), backoff.WithMaxElapsedTime(left))
	switch {
	case err == nil || refusal(err).code != codeAlreadyAcknowledged:
		return err
	case mayHaveArrived:
		return nil
	}
	return errAnswered
}

// replaceDeferral sends the update, or else the first message, after a deferral. It returns the message's id.
func (e *exchange) replaceDeferral(ctx context.Context, r interaction.Response) (string, error) {
	switch {
	case r.Update != nil:
		return interaction.Original, e.editOriginal(ctx, *r.Update)
	case e.req.Kind == interaction.KindButton:
		return e.followUp(ctx, r.Messages[0])
	case r.Messages[0].Private:
		return interaction.Original, e.editOriginal(ctx, r.Messages[0])
	}
	// Replace the private "thinking" message first. Otherwise Discord would put the next message in its place, and keep it private.
	if err := e.editOriginal(ctx, interaction.Message{Content: r.Receipt}); err != nil {
		return "", err
	}
	return e.followUp(ctx, r.Messages[0])
}

func (e *exchange) editOriginal(ctx context.Context, message interaction.Message) error {
	worthRetrying := func(err error) bool { // Discord does not know the token until it has read the HTTP answer.
		return isTransient(err) || e.inline != nil && refusal(err).code == codeUnknownWebhook
	}
	_, err := e.app.withFallback(message, asEdit, func(body payload) ([]byte, error) {
		return e.app.client.retry(ctx, http.MethodPatch, e.app.webhook(e.req.Token)+"/messages/"+interaction.Original, body, worthRetrying)
	})
	return err
}

// followUp sends a further message. It retries only after a rate limit, because
// after any other failure the message may have arrived.
func (e *exchange) followUp(ctx context.Context, message interaction.Message) (id string, err error) {
	return createdID(e.app.withFallback(message, asFollowUp, func(body payload) ([]byte, error) {
		return e.app.client.retry(ctx, http.MethodPost, e.app.webhook(e.req.Token), body, isRateLimit)
	}))
}

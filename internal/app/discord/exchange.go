package discord

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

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
		e.sendFirst(context.Background(), deferralPayload(e.req.Kind), false)
	}
}

// sendFirst sends the first response. It may go in the HTTP answer only if no other
// message follows, because that message could arrive before it.
func (e *exchange) sendFirst(ctx context.Context, body payload, whole bool) {
	if e.inline != nil && whole {
		e.firstErr = e.inline(body.data)
		e.latency = time.Since(e.received)
		return
	}
	e.calledBack(e.callback(ctx, body))
}

// sendFirstMessage is sendFirst for a reply or an update.
func (e *exchange) sendFirstMessage(ctx context.Context, m interaction.Message, encode encoding, whole bool) {
	if fitsInline(m) {
		e.sendFirst(ctx, encode(m), whole)
		return
	}
	_, err := e.app.send(m, encode, func(body payload) ([]byte, error) { return nil, e.callback(ctx, body) })
	e.calledBack(err)
}

// calledBack records the outcome of sending the first response by the callback route.
func (e *exchange) calledBack(err error) {
	if e.inline != nil {
		_ = e.inline(nil) // End the HTTP request, because the response has already been sent.
	}
	e.firstErr, e.latency = err, time.Since(e.received)
}

// callback tries for as long as a first response can still arrive in time.
func (e *exchange) callback(ctx context.Context, body payload) error {
	const journey = 100 * time.Millisecond
	path := "interactions/" + strconv.FormatInt(int64(e.req.ID), 10) + "/" + e.req.Token + "/callback"
	for mayHaveArrived := false; ; {
		_, err := e.app.client.call(ctx, http.MethodPost, path, body)
		if refusal(err).code == codeAlreadyAcknowledged {
			if mayHaveArrived {
				return nil
			}
			return errAnswered
		}
		mayHaveArrived = mayHaveArrived || !isRateLimit(err)
		wait := max(retryPause, RetryAfter(err))
		if !isTransient(err) || time.Since(e.received)+wait+journey > discordgo.InteractionDeadline || !pause(ctx, wait) {
			return err
		}
	}
}

// deliver returns what became of the update or first message, and any failure.
// It fails with errAnswered if the response was not needed.
func (e *exchange) deliver(ctx context.Context, r interaction.Response) (interaction.Delivery, error) {
	if e.req.Kind == interaction.KindAutocomplete {
		e.sendFirst(ctx, choicesPayload(r.Choices), true)
		return interaction.Delivery{Shown: e.firstErr == nil}, e.firstErr
	}
	rest := r.Messages
	if r.Update == nil {
		rest = rest[1:]
	}
	delivery := interaction.Delivery{Shows: r.Shows}
	messageID, err := e.show(ctx, r, len(rest) == 0)
	if err == nil {
		delivery.Shown, delivery.MessageID = true, messageID
	}
	if e.firstErr != nil { // Discord takes no follow-up without a first response.
		return delivery, err
	}
	// A failed edit does not stop these: a player who joins a race needs their board even if the card is out of date.
	for _, message := range rest {
		_, failure := e.followUp(ctx, message)
		err = errors.Join(err, failure)
	}
	return delivery, err
}

// show delivers the update, or else the first message, and returns the message's id.
func (e *exchange) show(ctx context.Context, r interaction.Response, whole bool) (string, error) {
	switch {
	case e.deferred:
		return e.showLate(ctx, r)
	case r.Update != nil:
		e.sendFirstMessage(ctx, *r.Update, asUpdate, whole)
	default:
		e.sendFirstMessage(ctx, r.Messages[0], asReply, whole)
	}
	return interaction.Original, e.firstErr
}

func (e *exchange) showLate(ctx context.Context, r interaction.Response) (string, error) {
	switch {
	case e.firstErr != nil:
		return "", e.firstErr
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
	_, err := e.app.send(message, asEdit, func(body payload) ([]byte, error) {
		return e.app.client.retry(ctx, http.MethodPatch, e.app.webhook(e.req.Token)+"/messages/"+interaction.Original, body,
			func(err error) bool { // Discord does not know the token until it has read the HTTP answer, so that error is worth a retry.
				return isTransient(err) || e.inline != nil && refusal(err).code == codeUnknownWebhook
			})
	})
	return err
}

// followUp sends a further message. It retries only after a rate limit, because
// after any other failure the message may have arrived.
func (e *exchange) followUp(ctx context.Context, message interaction.Message) (id string, err error) {
	answer, err := e.app.send(message, asFollowUp, func(body payload) ([]byte, error) {
		return e.app.client.retry(ctx, http.MethodPost, e.app.webhook(e.req.Token), body, isRateLimit)
	})
	if err != nil {
		return "", err
	}
	return createdID(answer, nil)
}

package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/safe"
)

const (
	// deferAfter is when a slow answer is deferred. That leaves one of Discord's three seconds for the request to arrive.
	deferAfter = 2 * time.Second
	// largeFile is the size above which an upload may miss the deadline, so that its answer is deferred however quick it was.
	largeFile = 256 << 10
	// handleTimeout bounds a handler, and deliverTimeout all that follows it.
	handleTimeout  = 20 * time.Second
	deliverTimeout = 20 * time.Second

	// Beyond maxWorking interactions in flight the handler is asked to refuse,
	// and beyond maxInFlight they are dropped.
	maxWorking  = 1024
	maxInFlight = 4096
)

// An Answer describes one handled interaction, for metrics.
type Answer struct {
	ID       game.ID
	Route    string
	Outcome  interaction.Outcome
	Latency  time.Duration // from receipt until Discord had the first response
	Deferred bool
	Late     bool // the first response missed the deadline, or never arrived

	// Delivered says that a player was shown a message. Suggestions for an option do not count.
	Delivered bool
	// Invalid is Discord's reason, if it refused the reply because of what it held, and not by a rule of the server.
	Invalid error
}

// A Responder runs a handler for each interaction, and delivers its response in time.
type Responder struct {
	// DeferAfter is how long a handler may take before its answer is deferred. Set it before any interaction arrives.
	DeferAfter time.Duration

	app     *Application
	handle  interaction.Handler
	report  interaction.Reporter
	log     *slog.Logger
	observe func(Answer)

	// drawn counts the replies that have been drawn for each game. Games share counters, which at worst costs a needless check.
	drawn [4093]atomic.Uint32

	mu       sync.Mutex
	inFlight int
	draining bool
	work     sync.WaitGroup
}

// NewResponder returns a Responder that tells report of each delivery, and observe of each interaction.
func NewResponder(app *Application, handle interaction.Handler, report interaction.Reporter, log *slog.Logger, observe func(Answer)) *Responder {
	return &Responder{DeferAfter: deferAfter, app: app, handle: handle, report: report, log: log, observe: observe}
}

// Drain stops taking interactions, and waits for those in flight.
func (r *Responder) Drain() {
	r.mu.Lock()
	r.draining = true
	r.mu.Unlock()
	r.work.Wait()
}

// start runs work in the background, and reports false if there is no room for it.
func (r *Responder) start(work func(overloaded bool)) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.draining || r.inFlight >= maxInFlight {
		return false
	}
	r.inFlight++
	overloaded := r.inFlight > maxWorking
	r.work.Go(func() {
		defer r.finish()
		r.survive(func() { work(overloaded) })
	})
	return true
}

// survive runs work, and logs a panic instead of letting it end the process.
func (r *Responder) survive(work func()) {
	err := safe.Do(func() error {
		work()
		return nil
	})
	if err != nil {
		r.log.Error("panic while answering", "error", err)
	}
}

func (r *Responder) finish() {
	r.mu.Lock()
	r.inFlight--
	r.mu.Unlock()
}

// answer handles one request, and defers the reply only if the handler is slow or its file is large. It uses a context of its
// own, so that neither a shutdown nor a closed HTTP request can interrupt a write.
func (r *Responder) answer(e *exchange) {
	deferral := make(chan struct{})
	timer := time.AfterFunc(r.DeferAfter-time.Since(e.received), func() {
		defer close(deferral)
		r.survive(e.acknowledge)
	})
	defer timer.Stop() // Stop the timer even if the handler panics.

	click, _ := interaction.ParseClick(e.req.ButtonID) // Anything but a game's button has no target.
	drawn := &r.drawn[uint64(click.Target)%uint64(len(r.drawn))]
	drawnBefore := drawn.Load()
	ctx, cancel := context.WithTimeout(context.Background(), handleTimeout)
	response := r.handle(ctx, e.req)
	drawn.Add(1)
	cancel()
	if !timer.Stop() {
		<-deferral
	} else if slices.ContainsFunc(response.Messages, hasLargeFile) {
		e.acknowledge()
	}

	ctx, cancel = context.WithTimeout(context.Background(), deliverTimeout)
	defer cancel()
	delivery, err := e.reply(ctx, response)
	// The gateway brings every press to this process. At the endpoint, another replica may have answered one meanwhile.
	delivery.Newest = e.inline == nil && click.Target != 0 && drawn.Load() == drawnBefore+1
	if !errors.Is(err, errAnswered) {
		if err != nil {
			r.log.Warn("reply not delivered", "route", response.Route, "interaction", e.req.ID, "error", err)
		}
		ctx, cancel := context.WithTimeout(context.Background(), handleTimeout) // Use a new context, because delivering may have used up the last one.
		r.report(ctx, e.req, delivery)
		cancel()
	}
	answer := Answer{
		ID: e.req.ID, Route: response.Route, Outcome: response.Outcome, Latency: e.latency, Deferred: e.deferred, Late: e.late(),
		Delivered: delivery.Shown && e.req.Kind != interaction.KindAutocomplete,
	}
	if isInvalid(err) && !IsServersRule(err) {
		answer.Invalid = err
	}
	r.observe(answer)
	r.log.Debug("interaction", "route", response.Route, "outcome", response.Outcome, "latency", e.latency)
}

func hasLargeFile(m interaction.Message) bool { return m.File != nil && len(m.File.Data) > largeFile }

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
		e.respond(context.Background(), interaction.Message{}, asDeferral(e.req), false)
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
	case !e.deferred && e.req.OnMenu:
		e.respond(ctx, interaction.Message{}, asBlankUpdate, false)
		if e.firstErr == nil {
			delivery.MessageID, err = e.followUp(ctx, r.Messages[0])
		}
	case !e.deferred:
		e.respond(ctx, r.Messages[0], asReply, len(rest) == 0)
	case e.firstErr == nil:
		delivery.MessageID, err = e.replaceDeferral(ctx, r)
	}
	err = cmp.Or(e.firstErr, err)
	switch notice, refused := e.explanation(r, err); {
	case refused && e.firstErr != nil:
		e.firstErr = e.postInTime(ctx, asReply(notice))
	case refused:
		_, _ = e.replaceDeferral(ctx, interaction.Response{Messages: []interaction.Message{notice}}) // The refusal is the error to report.
	}
	if e.firstErr != nil { // Discord takes no follow-up without a first response.
		return delivery, err
	}
	delivery.Shown = err == nil
	// A failed edit does not stop these: a player who joins a race needs their board even if the card is out of date.
	for _, message := range rest {
		id, failure := e.followUp(ctx, message)
		if failure == nil && delivery.ThenID == "" {
			delivery.ThenShows, delivery.ThenID = r.ThenShows, id
		}
		if notice, refused := e.explanation(r, failure); refused {
			_, _ = e.followUp(ctx, notice) // The refusal is the error to report.
		}
		err = errors.Join(err, failure)
	}
	return delivery, err
}

// explanation returns what to tell the player if err means that Discord refused one of a response's messages.
func (e *exchange) explanation(r interaction.Response, err error) (notice interaction.Message, refused bool) {
	if !mayTakeAnother(err) || r.Explain == nil || e.req.Kind == interaction.KindAutocomplete {
		return notice, false
	}
	return r.Explain(obstacles[refusal(err).code]), true
}

// respond sends the first response. It goes in the HTTP answer only if it is alone, because a later message could arrive before it.
// Nor does it in a server that has not added the application, where AutoMod may block it and the bot would not be told.
func (e *exchange) respond(ctx context.Context, m interaction.Message, encode encoding, alone bool) {
	defer func() { e.latency = time.Since(e.received) }()
	if e.inline != nil && alone && !e.req.NotInstalled && fitsInline(m) {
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

package discord

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/safe"
)

const (
	// deferAfter is when a slow answer is deferred. That leaves one of Discord's three seconds for the request to arrive.
	deferAfter = 2 * time.Second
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
	// Invalid is Discord's reason, if it refused the reply because of what it held.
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

// answer handles one request, and defers the reply only if the handler is slow. It uses a context of its
// own, so that neither a shutdown nor a closed HTTP request can interrupt a write.
func (r *Responder) answer(e *exchange) {
	deferral := make(chan struct{})
	timer := time.AfterFunc(r.DeferAfter-time.Since(e.received), func() {
		defer close(deferral)
		r.survive(e.acknowledge)
	})
	defer timer.Stop()                                 // Stop the timer even if the handler panics.
	click, _ := interaction.ParseClick(e.req.ButtonID) // Anything but a game's button has no target.
	drawn := &r.drawn[uint64(click.Target)%uint64(len(r.drawn))]
	drawnBefore := drawn.Load()
	ctx, cancel := context.WithTimeout(context.Background(), handleTimeout)
	response := r.handle(ctx, e.req)
	drawn.Add(1)
	cancel()
	if !timer.Stop() {
		<-deferral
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
	if isInvalid(err) {
		answer.Invalid = err
	}
	r.observe(answer)
	r.log.Debug("interaction", "route", response.Route, "outcome", response.Outcome, "latency", e.latency)
}

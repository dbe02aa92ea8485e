package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// With these, even a link that flaps all day stays under the 1,000 IDENTIFYs at
// which Discord resets the token. An attempt sends two at most.
const (
	firstBackoff = time.Second
	maxBackoff   = 5 * time.Minute
	stableSpell  = 10 * time.Minute
	openTimeout  = 20 * time.Second
)

// spareIdentifies is the part of the day's IDENTIFYs that a new process leaves unused.
const spareIdentifies = 100

// ErrFinal marks a refusal by the gateway that trying again cannot mend.
var ErrFinal = errors.New("the gateway refused the bot for good")

var finalCloses = map[int]string{
	4004: ErrBadToken.Error(),
	4010: "it rejected the shard; report this as a bug",
	4011: "the bot is in too many servers for one connection; set CLOCKS_INTERACTIONS_ADDR to use the HTTP endpoint, as docs/operations.md describes",
	4012: "it no longer serves this API version; upgrade the bot",
	4013: "it rejected the intents; upgrade the bot",
	4014: "it disallowed the intents, although the bot asks for none; upgrade the bot",
}

// Close codes after which the session cannot be resumed.
const (
	closeInvalidSequence = 4007
	closeSessionTimedOut = 4009
)

// A Gateway keeps a connection to Discord open, and hands its interactions to a Responder.
type Gateway struct {
	responder *Responder
	connected atomic.Bool

	// Tests shorten these.
	openTimeout time.Duration
	pause       func(context.Context, time.Duration) bool
}

// NewGateway returns a Gateway that is not yet running.
func NewGateway(responder *Responder) *Gateway {
	return &Gateway{responder: responder, openTimeout: openTimeout, pause: pause}
}

// Connected reports whether Discord has said READY or RESUMED on the present connection.
func (g *Gateway) Connected() bool { return g.connected.Load() }

// Run reconnects until ctx ends, and then returns nil. It fails only with [ErrFinal].
func (g *Gateway) Run(ctx context.Context) error {
	log := g.responder.log
	if wait := g.responder.app.identifyDelay(ctx); wait > 0 {
		log.Error("staying offline, or Discord would reset the token: the bot has logged in too often today; find out why it keeps restarting", "retry_in", wait)
		if !g.pause(ctx, wait) {
			return nil
		}
	}
	current := g.newLink()
	defer func() { current.close() }()
	for backoff := firstBackoff; ; backoff = min(2*backoff, maxBackoff) {
		err := current.open(ctx, g.openTimeout)
		if err == nil {
			began := time.Now()
			g.connected.Store(true)
			log.Info("connected to Discord")
			err = current.wait(ctx)
			g.connected.Store(false)
			if time.Since(began) >= stableSpell {
				backoff = firstBackoff
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		code := closeCode(err)
		if advice, final := finalCloses[code]; final {
			return fmt.Errorf("%w (code %d): %s", ErrFinal, code, advice)
		}
		if current.spent.Load() || code == closeInvalidSequence || code == closeSessionTimedOut {
			current.abandon()
			current = g.newLink()
		}
		log.Warn("not connected to Discord", "error", withoutURL(err), "retry_in", backoff)
		if !g.pause(ctx, backoff) {
			return nil
		}
	}
}

// identifyDelay returns how long a new process should stay off the gateway. The
// back-off cannot stop a supervisor that restarts the bot in a loop; Discord's own
// count can. Without an answer there is no delay.
func (a *Application) identifyDelay(ctx context.Context) time.Duration {
	var gateway struct {
		Limit struct {
			Remaining  int `json:"remaining"`
			ResetAfter int `json:"reset_after"`
		} `json:"session_start_limit"`
	}
	answer, err := a.client.call(ctx, http.MethodGet, "gateway/bot", payload{})
	if err != nil || json.Unmarshal(answer, &gateway) != nil || gateway.Limit.Remaining >= spareIdentifies {
		return 0
	}
	return time.Duration(gateway.Limit.ResetAfter) * time.Millisecond
}

func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}

// receive must not block: it runs in the library's read loop.
func (g *Gateway) receive(data []byte) {
	r, received := g.responder, time.Now()
	started := r.start(func(overloaded bool) {
		req, err := decode(data)
		if err != nil {
			r.log.Warn("interaction not understood", "error", err)
			return
		}
		req.Overloaded = overloaded
		r.answer(&exchange{app: r.app, req: req, received: received})
	})
	if !started {
		r.log.Warn("interaction dropped: too busy, or shutting down")
	}
}

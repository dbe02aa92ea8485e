package discord

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"
)

const (
	// The pause after a failure doubles from firstBackoff to maxBackoff, and starts again after a success.
	firstBackoff = time.Second
	maxBackoff   = time.Minute

	// Discord resets a token that sends 1,000 IDENTIFYs in a day. These allow fewer than 300.
	identifyEvery = 5 * time.Minute
	identifyBurst = 8

	openTimeout = 20 * time.Second
)

// spareIdentifies is how many of the day's logins a new process leaves unused.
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
	// OnConnect is called each time that a connection is ready. By default it logs that. Set it before Run.
	OnConnect func()

	responder *Responder
	connected atomic.Bool

	// Tests replace these.
	openTimeout time.Duration
	now         func() time.Time
	pause       func(context.Context, time.Duration) bool
}

// NewGateway returns a Gateway that is not yet running.
func NewGateway(responder *Responder) *Gateway {
	logConnection := func() { responder.log.Info("connected to Discord") }
	return &Gateway{OnConnect: logConnection, responder: responder, openTimeout: openTimeout, now: time.Now, pause: pause}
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
	identifies := rate.NewLimiter(rate.Every(identifyEvery), identifyBurst)
	current, backoff := g.newLink(), firstBackoff
	defer func() { current.close() }()
	for {
		wasConnected, err := g.connect(ctx, current)
		if ctx.Err() != nil {
			return nil
		}
		code := closeCode(err)
		if advice, final := finalCloses[code]; final {
			return fmt.Errorf("%w (code %d): %s", ErrFinal, code, advice)
		}
		if wasConnected {
			backoff = firstBackoff
		}
		resumable := current.resumable() && code != closeInvalidSequence && code != closeSessionTimedOut
		if wasConnected && resumable {
			log.Info("not connected to Discord; resuming at once", "cause", err)
			continue
		}
		wait := backoff
		backoff = min(2*backoff, maxBackoff)
		if !resumable {
			current.abandon()
			if now := g.now(); current.identified.Load() {
				wait = max(wait, identifies.ReserveN(now, 1).DelayFrom(now))
			}
			current = g.newLink()
		}
		log.Warn("not connected to Discord", "error", withoutURL(err), "retry_in", wait)
		if !g.pause(ctx, wait) {
			return nil
		}
	}
}

// connect opens a link and stays on it. It returns why the connection failed or ended.
func (g *Gateway) connect(ctx context.Context, l *link) (wasConnected bool, err error) {
	if err := l.open(ctx, g.openTimeout); err != nil {
		return false, err
	}
	g.connected.Store(true)
	defer g.connected.Store(false)
	g.OnConnect()
	return true, l.wait(ctx, nil)
}

// identifyDelay returns how long a new process should wait before it logs in. Our own back-off cannot stop a supervisor that
// restarts the bot in a loop, so this asks Discord how many logins are left. If Discord does not answer, there is no delay.
func (a *Application) identifyDelay(ctx context.Context) time.Duration {
	type gatewayFacts struct {
		Limit struct {
			Remaining  int `json:"remaining"`
			ResetAfter int `json:"reset_after"`
		} `json:"session_start_limit"`
	}
	gateway, err := getOnce[gatewayFacts](ctx, a.client, "gateway/bot")
	if err != nil || gateway.Limit.Remaining >= spareIdentifies {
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

// onEvent is the discordgo handler for interactions. It takes the Event, and not the
// InteractionCreate inside it, because only the Event also has the JSON. It runs in the
// library's read loop, so it must not block.
func (g *Gateway) onEvent(_ *discordgo.Session, event *discordgo.Event) {
	created, isInteraction := event.Struct.(*discordgo.InteractionCreate)
	if !isInteraction {
		return
	}
	r, received := g.responder, time.Now()
	started := r.start(func(overloaded bool) {
		req, err := newRequest(created, event.RawData)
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

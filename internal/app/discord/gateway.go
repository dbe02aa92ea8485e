package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"

	"clocksbot/internal/safe"
)

const (
	// The pause after a failure doubles from firstBackoff to maxBackoff, and starts again after a success.
	firstBackoff = time.Second
	maxBackoff   = time.Minute

	// Of the connections in a row that end within steadyAfter, only the first quickResumes count as successes.
	steadyAfter  = time.Minute
	quickResumes = 5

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
	drops := 0 // since the last steady connection
	for {
		dialled := g.now()
		wasConnected, err := g.connect(ctx, current)
		if ctx.Err() != nil {
			return nil
		}
		code := closeCode(err)
		if advice, final := finalCloses[code]; final {
			return fmt.Errorf("%w (code %d): %s", ErrFinal, code, advice)
		}
		if wasConnected {
			drops++
			if g.now().Sub(dialled) >= steadyAfter {
				drops = 0
			}
		}
		succeeded := wasConnected && drops <= quickResumes
		if succeeded {
			backoff = firstBackoff
		}
		resumable := current.resumable() && code != closeInvalidSequence && code != closeSessionTimedOut
		if succeeded && resumable {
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

// maxFailedResumes is how many attempts in a row may fail before a session is given up,
// together with the address at which it was to be resumed.
const maxFailedResumes = 5

var (
	errHandshakeStuck = errors.New("the handshake did not finish")
	errInvalidSession = errors.New("the session was invalidated")
	errNoAck          = errors.New("a heartbeat was not acknowledged")
	errDisconnected   = errors.New("the connection was closed")
)

// A link is one session with Discord. It identifies once, and is opened again to resume.
// The library's Open can deadlock while it holds the session's lock, so the link
// holds the socket itself and never waits for that lock.
type link struct {
	session      *discordgo.Session
	log          *slog.Logger
	socket       atomic.Pointer[socket]
	ready        chan struct{} // READY or RESUMED arrived
	disconnected chan struct{}

	// alive is cancelled when the link is abandoned, which closes its socket and stops any dialling.
	alive   context.Context
	abandon context.CancelFunc

	identified    atomic.Bool             // the one IDENTIFY has been sent
	leaving       atomic.Bool             // the session is being ended on purpose
	resumeURL     atomic.Pointer[url.URL] // nil until READY
	failedResumes int
}

func (g *Gateway) newLink() *link {
	client := g.responder.app.client
	s := client.newSession()
	l := &link{session: s, log: g.responder.log, ready: make(chan struct{}, 1), disconnected: make(chan struct{}, 1)}
	l.alive, l.abandon = context.WithCancel(context.Background())
	s.Client = &http.Client{Transport: client.http.Transport, Timeout: requestTimeout}
	s.Dialer = &websocket.Dialer{
		Proxy:             l.aimAtResumeURL,
		NetDialContext:    l.holding(client.dialer, "http"),
		NetDialTLSContext: l.holding(client.dialer, "https"),
		ReadBufferSize:    32 << 10,
	}
	s.Identify.Intents = discordgo.IntentsNone
	s.LogLevel = discordgo.LogWarning
	s.Compress = false
	s.SyncEvents = true
	s.AddHandler(g.onEvent)
	s.AddHandler(l.onEvent)
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(l.disconnected) })
	return l
}

func (l *link) onEvent(_ *discordgo.Session, event *discordgo.Event) {
	switch event.Struct.(type) {
	case *discordgo.Ready:
		l.resumeURL.Store(resumeURLIn(event.RawData))
		signal(l.ready)
	case *discordgo.Resumed:
		signal(l.ready)
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// resumeURLIn returns the address at which to resume. It is empty if READY names none, and the first address is then used.
func resumeURLIn(ready []byte) *url.URL {
	var said struct {
		URL string `json:"resume_gateway_url"`
	}
	_ = json.Unmarshal(ready, &said) // The library has reported any fault in it.
	if address, err := url.Parse(said.URL); err == nil {
		return address
	}
	return &url.URL{}
}

// aimAtResumeURL points the connection at the resume address, for which the library has no setting. It is installed as the
// dialer's Proxy hook, the only one that sees the request before it is sent. The real proxy is chosen later.
func (l *link) aimAtResumeURL(req *http.Request) (*url.URL, error) {
	if address := l.resumeURL.Load(); address != nil && address.Host != "" {
		req.Host, req.URL.Host, req.URL.Path = address.Host, address.Host, address.Path
	}
	return nil, nil
}

// holding returns a dial function that keeps each connection as the link's socket.
func (l *link) holding(d dialer, scheme string) func(context.Context, string, string) (net.Conn, error) {
	return func(_ context.Context, _, address string) (net.Conn, error) {
		conn, err := d.dial(l.alive, &url.URL{Scheme: scheme, Host: address})
		if err != nil {
			return nil, err
		}
		s := newSocket(l, conn)
		l.socket.Store(s)
		return s, nil
	}
}

func (l *link) resumable() bool {
	return l.alive.Err() == nil && l.resumeURL.Load() != nil && l.failedResumes < maxFailedResumes
}

// open returns nil once Discord has said READY or RESUMED.
func (l *link) open(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errHandshakeStuck)
	defer cancel()
	select {
	case <-l.ready: // Discard a signal that is left from the last connection.
	default:
	}
	opened := make(chan error, 1)
	go func() { opened <- safe.Do(l.session.Open) }()
	var err error
	select {
	case err = <-opened:
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	if err == nil { // Open returns at the first event that a resume replays, which is before RESUMED.
		err = l.wait(ctx, l.ready)
	}
	if err == nil {
		l.failedResumes = 0
		return nil
	}
	l.failedResumes++
	if ctx.Err() != nil {
		l.abandon()
	}
	return err
}

// wait returns nil when done is signalled, or an error when the connection or ctx ends.
func (l *link) wait(ctx context.Context, done <-chan struct{}) error {
	for {
		select {
		case <-done:
			return nil
		case <-l.disconnected:
			// The library may report one lost connection twice, and the second report can come when the next socket is already open.
			if cause := l.socket.Load().cause(); cause != nil {
				return cause
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// close ends the session, so that the bot shows as offline at once. The library sends its
// close frame and then sleeps for a second, so this waits only for the socket.
func (l *link) close() {
	defer l.abandon()
	s := l.socket.Load()
	if s == nil || s.cause() != nil {
		return
	}
	l.leaving.Store(true)
	go func() {
		if err := safe.Do(l.session.Close); err != nil {
			l.log.Warn("the session with Discord was not closed cleanly", "error", err)
		}
	}()
	pause(s.open, time.Second)
}

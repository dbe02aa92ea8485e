package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

var (
	errHandshakeStuck = errors.New("the handshake did not finish")
	errInvalidSession = errors.New("the session was invalidated")
	errDisconnected   = errors.New("the connection was lost")
)

// A link is one of the library's sessions, which may be opened again to resume.
// The session's Open can deadlock holding its lock, so the link holds the socket
// itself and never waits for that lock.
type link struct {
	session *discordgo.Session
	ready   chan struct{} // READY or RESUMED arrived
	lost    chan struct{}

	heard       atomic.Bool // an event arrived since the last open
	established atomic.Bool // the library is through its handshake
	spent       atomic.Bool // the session must not be opened again
	leaving     atomic.Bool // the session is being ended on purpose

	resumeURL     atomic.Pointer[url.URL]
	failedResumes int // in a row

	mu     sync.Mutex
	socket net.Conn
}

func (g *Gateway) newLink() *link {
	client := g.responder.app.client
	l := &link{session: client.newSession(), ready: make(chan struct{}, 1), lost: make(chan struct{}, 1)}
	s := l.session
	s.Client = &http.Client{Transport: client.http.Transport, Timeout: requestTimeout}
	s.Dialer = &websocket.Dialer{Proxy: l.route, TLSClientConfig: client.gatewayTLS, NetDialContext: l.dial, ReadBufferSize: 32 << 10}
	s.Identify.Intents = discordgo.IntentsNone
	s.Compress = false
	s.SyncEvents = true
	s.AddHandler(func(*discordgo.Session, *discordgo.Connect) { l.established.Store(true) })
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(l.lost) })
	s.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		l.heard.Store(true)
		switch event.Type {
		case "READY":
			l.noteResumeURL(event.RawData)
			signal(l.ready)
		case "RESUMED":
			signal(l.ready)
		case interactionEvent:
			g.receive(event.RawData)
		}
	})
	return l
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func reset(c chan struct{}) {
	select {
	case <-c:
	default:
	}
}

func (l *link) noteResumeURL(ready []byte) {
	var said struct {
		URL string `json:"resume_gateway_url"`
	}
	_ = json.Unmarshal(ready, &said) // Without an address, the first one serves.
	if address, err := url.Parse(said.URL); err == nil && address.Host != "" {
		l.resumeURL.Store(address)
	}
}

// noteFailure gives up a session whose address seems to be gone.
func (l *link) noteFailure() {
	const maxFailedResumes = 5
	if l.resumeURL.Load() == nil {
		return
	}
	if l.failedResumes++; l.failedResumes >= maxFailedResumes {
		l.abandon()
	}
}

// route chooses the proxy, after pointing a resume at the address that READY gave.
// The library keeps its own address private, and the dialer reads this request afterwards.
func (l *link) route(req *http.Request) (*url.URL, error) {
	if address := l.resumeURL.Load(); address != nil {
		req.Host, req.URL.Host, req.URL.Path = address.Host, address.Host, address.Path
	}
	return http.ProxyFromEnvironment(req)
}

func (l *link) dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: requestTimeout}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.spent.Load() {
		return nil, errors.Join(errHandshakeStuck, conn.Close())
	}
	l.socket = conn
	return &guardedSocket{Conn: conn, link: l}, nil
}

// open returns nil once Discord has said READY or RESUMED.
func (l *link) open(ctx context.Context, timeout time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reset(l.ready)
	reset(l.lost)
	l.heard.Store(false)
	l.established.Store(false)

	opened := make(chan error, 1)
	go func() { opened <- l.session.Open() }()
	select {
	case err := <-opened:
		if err != nil {
			l.noteFailure()
			return err
		}
		l.failedResumes = 0
	case <-ctx.Done():
		l.abandon()
		return errHandshakeStuck
	}
	// Open returns nil at the first event that a resume replays. It does so at op 9
	// too, having sent one more IDENTIFY, whose READY may still come.
	select {
	case <-l.ready:
		return nil
	case <-l.lost:
		if !l.heard.Load() {
			l.abandon()
			return errInvalidSession
		}
		return errDisconnected
	case <-ctx.Done():
		l.abandon()
		return errHandshakeStuck
	}
}

// wait returns when the connection is lost or ctx ends.
func (l *link) wait(ctx context.Context) error {
	select {
	case <-l.lost:
		if l.spent.Load() {
			return errInvalidSession
		}
		return errDisconnected
	case <-ctx.Done():
		return ctx.Err()
	}
}

// abandon cuts the socket, and keeps the session from dialling another.
func (l *link) abandon() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.spent.Store(true)
	if l.socket != nil {
		_ = l.socket.Close() // It may be closed already.
	}
}

// close says goodbye, so that the bot shows as offline at once. The library
// sends its close frame first and then sleeps for a second, which is not awaited.
func (l *link) close() {
	l.leaving.Store(true)
	if !l.spent.Load() {
		go func() { _ = l.session.Close() }() // The socket is cut in any case.
		time.Sleep(50 * time.Millisecond)
	}
	l.abandon()
}

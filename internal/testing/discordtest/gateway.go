package discordtest

import (
	"cmp"
	"crypto/x509"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

// Opcodes of the gateway.
const (
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	OpReconnect      = 7
	OpInvalidSession = 9
	opHello          = 10
	OpHeartbeatAck   = 11
)

// Silence is a fault in which nothing is sent at all.
const Silence = -1

// HalfClose is a fault in which the gateway sends close code 4000, and goes on listening.
const HalfClose = -2

// dailyIdentifies is how many IDENTIFYs a token may send in a day.
const dailyIdentifies = 1000

type frame struct {
	Op       int             `json:"op"`
	Data     json.RawMessage `json:"d"`
	Sequence int             `json:"s,omitempty"`
	Event    string          `json:"t,omitempty"`
}

// gateway is guarded by the server's lock.
type gateway struct {
	conn    *websocket.Conn // nil unless a session is live on it
	beating *websocket.Conn // the last live connection that has carried a heartbeat
	session string
	events  []frame // of the session, for a resume to replay
	faults  []int

	receiver func(interaction []byte) // takes the place of a connection in a bubble

	url, resumeURL string
	deadAddress    string // a resume URL at which every connection fails
	heartbeat      time.Duration
	unanswered     int // heartbeats still to be ignored
	endings        int // close frames that would end a session

	identifies, resumes, readies, heartbeats, pongs int
}

func (g *gateway) dispatch(event string, data []byte) {
	f := frame{Data: data, Sequence: len(g.events) + 1, Event: event}
	g.events = append(g.events, f)
	if g.conn != nil {
		_ = g.conn.WriteJSON(f) // If this write fails, the event is sent again when the bot resumes.
	}
}

func (g *gateway) ready() {
	g.dispatch("READY", []byte(`{"v":9,"session_id":"`+g.session+`","resume_gateway_url":"`+g.resumeURL+`","user":{"id":"`+ApplicationID+`"},"guilds":[]}`))
}

// inject sends a fault: an opcode, a close code, or Silence.
func (g *gateway) inject(conn *websocket.Conn, fault int) {
	switch {
	case fault >= websocket.CloseNormalClosure:
		_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(fault, ""))
		_ = conn.Close()
	case fault == HalfClose:
		_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(4000, ""))
	case fault != Silence:
		_ = conn.WriteJSON(frame{Op: fault, Data: []byte("false")})
	}
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	dead := strings.HasSuffix(s.gateway.deadAddress, "://"+r.Host+r.URL.Path)
	s.mu.Unlock()
	if dead {
		panic(http.ErrAbortHandler)
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	conn.SetPongHandler(func(string) error {
		defer s.lock()()
		s.gateway.pongs++
		return nil
	})
	s.mu.Lock()
	interval := cmp.Or(s.gateway.heartbeat.Milliseconds(), 41250)
	s.gateway.heartbeat = 0
	s.mu.Unlock()
	for err = conn.WriteJSON(frame{Op: opHello, Data: []byte(`{"heartbeat_interval":` + id(interval) + `}`)}); err == nil; {
		var f frame
		if err = conn.ReadJSON(&f); err == nil {
			s.receive(conn, f, r.Host+r.URL.Path)
		}
	}
	defer s.lock()()
	ending := websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway)
	if ending {
		s.gateway.endings++
	}
	if g := &s.gateway; g.conn == conn {
		if g.conn = nil; ending {
			g.session = ""
		}
	}
}

func (s *Server) receive(conn *websocket.Conn, f frame, address string) {
	defer s.lock()()
	g := &s.gateway
	if f.Op == opHeartbeat {
		if conn == g.conn {
			g.beating = conn
		}
		if g.heartbeats++; g.unanswered > 0 {
			g.unanswered--
		} else {
			g.inject(conn, OpHeartbeatAck)
		}
		return
	}
	var hello struct {
		Token    string `json:"token"`
		Intents  int    `json:"intents"`
		Session  string `json:"session_id"`
		Sequence int    `json:"seq"`
	}
	if err := json.Unmarshal(f.Data, &hello); err != nil || f.Op != opIdentify && f.Op != opResume || hello.Intents != 0 {
		s.violate("the bot sent op %d with intents %d", f.Op, hello.Intents)
		return
	}
	if f.Op == opIdentify {
		g.identifies++
	} else {
		g.resumes++
		if !strings.HasSuffix(g.resumeURL, "://"+address) {
			s.violate("the bot resumed at %s, not at %s", address, g.resumeURL)
		}
	}
	switch {
	case len(g.faults) > 0:
		g.inject(conn, g.faults[0])
		g.faults = g.faults[1:]
	case hello.Token != "Bot "+Token:
		g.inject(conn, 4004)
	case f.Op == opIdentify:
		g.conn, g.session, g.events = conn, "session"+strconv.Itoa(g.identifies), nil
		g.ready()
		g.readies++
	case hello.Session != g.session:
		g.inject(conn, OpInvalidSession)
	default:
		for _, missed := range g.events[hello.Sequence:] {
			_ = conn.WriteJSON(missed)
		}
		g.conn = conn
		g.dispatch("RESUMED", []byte("{}"))
		g.readies++
	}
}

// FailHandshakes answers each of the next IDENTIFYs and RESUMEs with a fault: an
// opcode, a close code, or Silence.
func (s *Server) FailHandshakes(faults ...int) {
	defer s.lock()()
	s.gateway.faults = faults
}

// SpendIdentifies counts IDENTIFYs that earlier processes sent. The count resets in an hour.
func (s *Server) SpendIdentifies(n int) {
	defer s.lock()()
	s.gateway.identifies += n
}

// FailGateway sends a fault on the live connection, which then gets no more events.
func (s *Server) FailGateway(fault int) {
	s.t.Helper()
	s.awaitFirstHeartbeat()
	defer s.lock()()
	s.gateway.inject(s.gateway.conn, fault)
	s.gateway.conn = nil
}

// DropGateway cuts the live connection without a close frame.
func (s *Server) DropGateway() {
	s.t.Helper()
	s.awaitFirstHeartbeat()
	s.hangUp()
}

// awaitFirstHeartbeat keeps the number of handshakes after a fault predictable. discordgo sends its first heartbeat in the
// background. If that finds the connection closed, the library also closes the next one, and the bot has to resume twice.
func (s *Server) awaitFirstHeartbeat() {
	s.t.Helper()
	s.await("the first heartbeat of a live connection", func() bool { return s.gateway.conn != nil && s.gateway.conn == s.gateway.beating })
}

func (s *Server) hangUp() {
	defer s.lock()()
	if s.gateway.conn != nil {
		_ = s.gateway.conn.Close()
		s.gateway.conn = nil
	}
}

// SecureGateway moves the gateway to TLS, with another port for resumes, and returns what trusts it.
func (s *Server) SecureGateway() *x509.CertPool {
	first, second := httptest.NewTLSServer(http.HandlerFunc(s.serveGateway)), httptest.NewTLSServer(http.HandlerFunc(s.serveGateway))
	s.t.Cleanup(first.Close)
	s.t.Cleanup(second.Close)
	defer s.lock()()
	s.gateway.url, s.gateway.resumeURL = socketURL(first.URL), socketURL(second.URL)+"/resume"
	roots := x509.NewCertPool()
	roots.AddCert(first.Certificate())
	return roots
}

// CloseResumeAddress makes the address that READY has given cut every connection. Its port stays taken, or another
// test's server might get it. Later sessions are resumed at the first address. It must follow SecureGateway.
func (s *Server) CloseResumeAddress() {
	defer s.lock()()
	s.gateway.deadAddress = s.gateway.resumeURL
	s.gateway.resumeURL = s.gateway.url + "/resume"
}

// PingGateway sends a WebSocket ping on the live connection, and waits for the pong.
func (s *Server) PingGateway() {
	s.t.Helper()
	unlock := s.lock()
	pongs := s.gateway.pongs
	_ = s.gateway.conn.WriteMessage(websocket.PingMessage, []byte(strings.Repeat("p", pongs%126))) // A lost ping gets no pong.
	unlock()
	s.await("a pong", func() bool { return s.gateway.pongs > pongs })
}

// RequestHeartbeat asks for a heartbeat on the live connection, if there is one.
func (s *Server) RequestHeartbeat() {
	defer s.lock()()
	if s.gateway.conn != nil {
		s.gateway.inject(s.gateway.conn, opHeartbeat)
	}
}

// AwaitHeartbeats waits until the bot has sent so many heartbeats in all, and returns how many it has sent.
func (s *Server) AwaitHeartbeats(n int) (sent int) {
	s.t.Helper()
	s.await("heartbeats", func() bool {
		sent = s.gateway.heartbeats
		return sent >= n
	})
	return sent
}

func socketURL(base string) string { return "ws" + strings.TrimPrefix(base, "http") + "/gateway" }

// IgnoreHeartbeats asks the next connection for a heartbeat so often, and leaves the next n unanswered.
func (s *Server) IgnoreHeartbeats(interval time.Duration, n int) {
	defer s.lock()()
	s.gateway.heartbeat, s.gateway.unanswered = interval, n
}

// SessionEndings returns how often the bot has closed with a code that ends its session.
func (s *Server) SessionEndings() int {
	defer s.lock()()
	return s.gateway.endings
}

// AwaitSessionEnding waits until the bot has closed with a code that ends its session.
func (s *Server) AwaitSessionEnding() {
	s.t.Helper()
	s.await("the bot to end its session", func() bool { return s.gateway.endings > 0 })
}

// RepeatReady sends READY again.
func (s *Server) RepeatReady() {
	defer s.lock()()
	s.gateway.ready()
}

// Handshakes returns how many IDENTIFYs and RESUMEs there have been, and how many of them succeeded.
func (s *Server) Handshakes() (identifies, resumes, succeeded int) {
	defer s.lock()()
	return s.gateway.identifies, s.gateway.resumes, s.gateway.readies
}

// AwaitConnections waits until so many handshakes have succeeded in all.
func (s *Server) AwaitConnections(n int) {
	s.t.Helper()
	s.await("the bot to connect", func() bool { return s.gateway.readies >= n })
}

package discord

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
	"golang.org/x/net/proxy"
)

// The first byte of an unfragmented WebSocket frame, from RFC 6455, section 5.2.
const (
	textFrame  = 0x80 | websocket.TextMessage
	closeFrame = 0x80 | websocket.CloseMessage
)

// Opcodes of the gateway.
const (
	opHeartbeat = 1
	opIdentify  = 2
)

// A socket is one connection of a link. It lies above TLS, where each write is one
// WebSocket frame, and corrects three habits for which the library has no setting:
//   - It answers op 9 with an IDENTIFY, at once and without limit. The link is abandoned instead.
//   - It closes a failed connection with code 1000, which ends the session that is about
//     to be resumed. The socket is cut instead.
//   - It waits for five missed acknowledgements. The socket is cut after one.
type socket struct {
	net.Conn
	link *link

	open context.Context // ends when the socket is cut
	cut  context.CancelCauseFunc

	lastBeat time.Time
}

func newSocket(l *link, conn net.Conn) *socket {
	s := &socket{Conn: conn, link: l}
	s.open, s.cut = context.WithCancelCause(l.alive)
	context.AfterFunc(s.open, func() { _ = conn.Close() }) // The connection is no longer needed, so the error does not matter.
	return s
}

// cause returns why the socket was cut, or nil while it is open.
func (s *socket) cause() error { return context.Cause(s.open) }

func (s *socket) Close() error {
	s.cut(errDisconnected)
	return nil
}

// Write never reports a closed socket, and leaves that to the library's reader. If the heartbeat noticed too,
// the library would close the session twice, and might close the next connection.
func (s *socket) Write(frame []byte) (int, error) {
	switch op := opcodeIn(frame); {
	case op == opIdentify && s.link.identified.Swap(true):
		s.cut(errInvalidSession)
		s.link.abandon()
		return 0, errInvalidSession
	case op == opHeartbeat && s.missedAck():
		s.cut(errNoAck)
	case frame[0] == closeFrame:
		if s.link.leaving.Load() {
			_, _ = s.Conn.Write(frame) // The socket is cut in any case.
		}
		s.cut(errDisconnected)
	default:
		if _, err := s.Conn.Write(frame); err != nil {
			s.cut(err)
		}
	}
	return len(frame), nil
}

// missedAck reports whether a regular heartbeat is going out although the last one was not
// acknowledged. LastHeartbeatSent is guarded by a private lock that the library holds
// while it writes a heartbeat, so this is the only place where it can be read safely.
func (s *socket) missedAck() bool {
	session, previous := s.link.session, s.lastBeat
	s.lastBeat = session.LastHeartbeatSent
	if askedFor := s.lastBeat.Equal(previous); askedFor || !session.TryRLock() {
		return false
	}
	defer session.RUnlock()
	return session.LastHeartbeatAck.Before(previous)
}

// opcodeIn returns the gateway's opcode in a client's text frame, and zero for any other write.
func opcodeIn(frame []byte) int {
	const longLength, maskSize = 126, 4
	if frame[0] != textFrame {
		return 0
	}
	masked := frame[2:]
	if frame[1]&0x7f == longLength {
		masked = frame[4:]
	}
	text := make([]byte, len(masked)-maskSize)
	for i := range text {
		text[i] = masked[maskSize+i] ^ masked[i%maskSize]
	}
	var event discordgo.Event
	_ = json.Unmarshal(text, &event) // The library wrote it.
	return event.Operation
}

// A dialer connects to the gateway through any proxy that REST calls can use.
// The WebSocket library's own dialer knows neither https:// nor socks5h:// proxies.
type dialer struct {
	proxy func(*http.Request) (*url.URL, error)
	roots *x509.CertPool // nil for the system's
}

// dial connects to the host of an http or https URL.
func (d dialer) dial(ctx context.Context, target *url.URL) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	via, err := d.proxy(&http.Request{URL: target})
	if err != nil {
		return nil, err
	}
	var conn net.Conn
	switch {
	case via == nil:
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", target.Host)
	case via.Scheme == "socks5" || via.Scheme == "socks5h":
		conn, err = dialSOCKS(ctx, via, target.Host)
	default:
		conn, err = d.tunnel(ctx, via, target.Host)
	}
	if err != nil {
		return nil, err
	}
	return d.secure(ctx, conn, target)
}

// secure starts TLS on a connection to an https URL, and leaves any other as it is.
func (d dialer) secure(ctx context.Context, conn net.Conn, peer *url.URL) (net.Conn, error) {
	if peer.Scheme != "https" {
		return conn, nil
	}
	secured := tls.Client(conn, &tls.Config{ServerName: peer.Hostname(), RootCAs: d.roots})
	if err := secured.HandshakeContext(ctx); err != nil {
		_ = conn.Close() // The handshake's error says more.
		return nil, err
	}
	return secured, nil
}

func dialSOCKS(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	socks, err := proxy.FromURL(via, proxy.Direct)
	if err != nil {
		return nil, err
	}
	return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
}

// tunnel asks an HTTP or HTTPS proxy for a connection to the address.
func (d dialer) tunnel(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(via.Hostname(), cmp.Or(via.Port(), via.Scheme)))
	if err != nil {
		return nil, err
	}
	if conn, err = d.secure(ctx, conn, via); err != nil {
		return nil, err
	}
	hangUp := func() { _ = conn.Close() } // The request's error says more.
	defer context.AfterFunc(ctx, hangUp)()
	if err := requestTunnel(conn, via.User, address); err != nil {
		hangUp()
		return nil, fmt.Errorf("the proxy gave no connection to the gateway: %w", err)
	}
	return conn, nil
}

func requestTunnel(conn net.Conn, user *url.Userinfo, address string) error {
	req := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		req.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := req.Write(conn); err != nil {
		return err
	}
	answer, err := http.ReadResponse(bufio.NewReader(conn), req) //nolint:bodyclose // The response's body is the tunnel itself, so it must stay open.
	if err == nil && answer.StatusCode != http.StatusOK {
		return fmt.Errorf("it answered %s", answer.Status)
	}
	return err
}

package discord

import (
	"bufio"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

// A testProxy passes connections on to the fake, and counts them.
type testProxy struct{ tunnels atomic.Int32 }

func (p *testProxy) relay(client net.Conn, address, greeting string) {
	defer func() { _ = client.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	p.tunnels.Add(1)
	_, _ = io.WriteString(client, greeting)
	go func() {
		_, _ = io.Copy(server, client)
		_ = server.Close()
	}()
	_, _ = io.Copy(client, server)
}

func (p *testProxy) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if req.Method != http.MethodConnect || req.Header.Get("Proxy-Authorization") != "Basic bWU6c2VjcmV0" { // me:secret
		w.WriteHeader(http.StatusProxyAuthRequired)
	} else if client, _, err := http.NewResponseController(w).Hijack(); err == nil {
		p.relay(client, req.Host, "HTTP/1.1 200 OK\r\n\r\n")
	}
}

// serveSOCKS speaks as much of RFC 1928 as a connection to an IPv4 address takes.
func (p *testProxy) serveSOCKS(listener net.Listener) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		in, request := bufio.NewReader(client), make([]byte, 10)
		_, _ = in.Discard(1)
		methods, _ := in.ReadByte()
		_, _ = in.Discard(int(methods))
		_, _ = client.Write([]byte{5, 0})
		_, _ = io.ReadFull(in, request)
		address := netip.AddrPortFrom(netip.AddrFrom4([4]byte(request[4:8])), binary.BigEndian.Uint16(request[8:]))
		go p.relay(client, address.String(), "\x05\x00\x00\x01\x00\x00\x00\x00\x00\x00")
	}
}

func (p *testProxy) start(t *testing.T, scheme, password string) *url.URL {
	server := httptest.NewUnstartedServer(p)
	t.Cleanup(server.Close)
	switch scheme {
	case "http":
		server.Start()
	case "https":
		server.StartTLS()
	default:
		go p.serveSOCKS(server.Listener)
	}
	return &url.URL{Scheme: scheme, User: url.UserPassword("me", password), Host: server.Listener.Addr().String()}
}

func TestTheGatewayWorksThroughEveryKindOfProxy(t *testing.T) {
	t.Parallel()
	for _, scheme := range []string{"http", "https", "socks5", "socks5h"} {
		t.Run(scheme, func(t *testing.T) {
			r, p := newRig(t, pong), new(testProxy)
			r.responder.app.client.dialer.proxy = http.ProxyURL(p.start(t, scheme, "secret"))
			r.connect()
			r.expectPong(r.ping())
			if p.tunnels.Load() != 1 {
				t.Errorf("the proxy carried %d connections", p.tunnels.Load())
			}
		})
	}
}

func TestAProxysRefusalIsExplainedWithoutItsPassword(t *testing.T) {
	d := dialer{proxy: http.ProxyURL(new(testProxy).start(t, "http", "hunter2"))}
	gateway := httptest.NewServer(http.NotFoundHandler())
	defer gateway.Close()
	_, err := d.dial(t.Context(), &url.URL{Scheme: "http", Host: gateway.Listener.Addr().String()})
	if err == nil || !strings.Contains(err.Error(), "407 Proxy Authentication Required") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

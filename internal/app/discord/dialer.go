package discord

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/net/proxy"
)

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

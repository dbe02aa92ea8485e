package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/urfave/cli/v3"

	"clocksbot/store"
)

const healthTimeout = 5 * time.Second

var errNotRunning = errors.New("no bot with these settings is running on this machine")

func healthCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "health",
		Usage:     "exit 0 while the bot on this machine is ready",
		UsageText: "bot health",
		Description: `Asks the bot that runs on this machine, with the same settings, whether it is
ready. It needs no port. Exits 0 if so, and otherwise 1.`,
		Action: func(ctx context.Context, _ *cli.Command) error {
			s, err := loadSettings(p.getenv)
			if err != nil {
				return errors.New(err.Error()) // Docker reserves exit code 2 in a health check.
			}
			if err := askHealth(ctx, s); err != nil {
				return err
			}
			_, err = fmt.Fprintln(p.stdout, "ready")
			return err
		},
	}
}

// healthSocket returns the address of the local health socket. It hashes the settings that differ between two bots on one
// machine. On Linux it is an abstract socket, which needs no writable folder and disappears with its process.
func healthSocket(s settings) string {
	var schema string // Two bots may use one database with different schemas.
	if u, err := url.Parse(s.store); err == nil {
		schema = u.Query().Get("search_path")
	}
	sum := sha256.Sum256(fmt.Appendln(nil, store.Resolve(s.store), schema, s.interactionsAddr, s.metricsAddr))
	name := fmt.Sprintf("clocksbot-%x", sum[:8])
	if runtime.GOOS == "linux" {
		return "@" + name
	}
	return filepath.Join(os.TempDir(), name)
}

// serveHealth answers `bot health` and `bot doctor` until ctx ends. The bot works without it, and
// a predecessor may still hold the socket, so a failure is only tried again.
func (c core) serveHealth(ctx context.Context, s settings, handler http.Handler) {
	server := &http.Server{Handler: handler, ReadTimeout: healthTimeout, WriteTimeout: healthTimeout}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	socket := healthSocket(s)
	for ctx.Err() == nil {
		if filepath.IsAbs(socket) && errors.Is(askHealth(ctx, s), errNotRunning) {
			_ = os.Remove(socket) // A killed process may have left it.
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
		if err == nil {
			c.log.Debug("answering bot health")
			err = server.Serve(listener)
		}
		select {
		case <-ctx.Done():
		case <-time.After(healthTimeout):
			c.log.Debug("cannot answer bot health", "error", err)
		}
	}
}

// askHealth returns nil if the bot is ready, and otherwise why not.
func askHealth(ctx context.Context, s settings) error {
	status, reason, err := askBot(ctx, s, "/readyz")
	if err != nil || status == http.StatusOK {
		return err
	}
	return fmt.Errorf("the bot is not ready: %s", strings.TrimSpace(string(reason)))
}

// askBot sends a request to the bot that runs on this machine with these settings.
func askBot(ctx context.Context, s settings, path string) (status int, body []byte, err error) {
	client := http.Client{Timeout: healthTimeout, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, "unix", healthSocket(s))
			if err != nil {
				return nil, errNotRunning
			}
			return conn, nil
		},
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost"+path, nil)
	if err != nil {
		return 0, nil, err
	}
	response, err := client.Do(request)
	if errors.Is(err, errNotRunning) {
		return 0, nil, errNotRunning
	}
	if err != nil {
		return 0, nil, errors.New("the bot is running, but does not answer")
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, 1<<20))
	return response.StatusCode, body, err
}

package metrics

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"clocksbot/internal/app/config"
	"clocksbot/store"
)

const healthTimeout = 5 * time.Second

// ErrNotRunning means that nothing listens on the health socket.
var ErrNotRunning = errors.New("no bot with these settings is running on this machine")

// healthSocket returns the address of the local health socket. It hashes the settings that differ between two bots on one
// machine. On Linux it is an abstract socket, which needs no writable folder and disappears with its process.
func healthSocket(s config.Settings) string {
	var schema string // Two bots may use one database with different schemas.
	if u, err := url.Parse(s.Store); err == nil {
		schema = u.Query().Get("search_path")
	}
	sum := sha256.Sum256(fmt.Appendln(nil, store.Resolve(s.Store), schema, s.InteractionsAddr, s.MetricsAddr))
	name := fmt.Sprintf("clocksbot-%x", sum[:8])
	if runtime.GOOS == "linux" {
		return "@" + name
	}
	return filepath.Join(os.TempDir(), name)
}

// ServeHealth answers `bot health` and `bot doctor` until ctx ends. The bot works without it, and
// a predecessor may still hold the socket, so a failure is only tried again.
func ServeHealth(ctx context.Context, s config.Settings, handler http.Handler, log *slog.Logger) {
	server := &http.Server{Handler: handler, ReadTimeout: healthTimeout, WriteTimeout: healthTimeout}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	socket := healthSocket(s)
	for ctx.Err() == nil {
		if filepath.IsAbs(socket) && errors.Is(AskHealth(ctx, s), ErrNotRunning) {
			_ = os.Remove(socket) // A killed process may have left it.
		}
		listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
		if err == nil {
			log.Debug("answering bot health")
			err = server.Serve(listener)
		}
		select {
		case <-ctx.Done():
		case <-time.After(healthTimeout):
			log.Debug("cannot answer bot health", "error", err)
		}
	}
}

// AskHealth returns nil if the bot is ready, and otherwise why not.
func AskHealth(ctx context.Context, s config.Settings) error {
	reason, err := askBot(ctx, s, "/readyz")
	if err != nil || reason == "" {
		return err
	}
	return fmt.Errorf("the bot is not ready: %s", reason)
}

// AskRefusal describes the last reply that Discord refused as invalid, or returns "" if there was none in the last hour.
func AskRefusal(ctx context.Context, s config.Settings) (string, error) {
	return askBot(ctx, s, "/replies")
}

// askBot asks the bot that runs on this machine with these settings. It returns what the bot says is wrong, or "".
func askBot(ctx context.Context, s config.Settings, path string) (string, error) {
	client := http.Client{Timeout: healthTimeout, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, "unix", healthSocket(s))
			if err != nil {
				return nil, ErrNotRunning
			}
			return conn, nil
		},
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost"+path, nil)
	if err != nil {
		return "", err
	}
	response, err := client.Do(request)
	if errors.Is(err, ErrNotRunning) {
		return "", ErrNotRunning
	}
	if err != nil {
		return "", errors.New("the bot is running, but does not answer")
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return "", nil
	}
	if response.StatusCode != http.StatusServiceUnavailable {
		return "", fmt.Errorf("the bot answered %s", response.Status)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, 1<<20))
	return strings.TrimSpace(string(body)), err
}

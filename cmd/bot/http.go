package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"clocksbot/internal/app/discord"
)

func (c core) serveEndpoint(ctx context.Context, app *discord.Application, responder *discord.Responder, s settings) (err error) {
	key := s.publicKey
	if key == nil {
		if key, err = discord.ParsePublicKey(app.PublicKey); err != nil {
			return setupErrorf("Discord gave no usable public key, so set DISCORD_PUBLIC_KEY: %w", err)
		}
	}
	if app.EndpointURL == "" {
		c.log.Warn("Discord sends nothing here until you set Interactions Endpoint URL, in the developer portal, to https://YOUR-HOST/interactions")
	}
	return c.serveHTTP(ctx, "CLOCKS_INTERACTIONS_ADDR", s.interactionsAddr, responder.Endpoint(key))
}

// serveHTTP serves the address from a setting until ctx ends, and then finishes the requests in flight.
func (c core) serveHTTP(ctx context.Context, setting, address string, handler http.Handler) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%s: %w", setting, err)
	}
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 3 * time.Second,
		ReadTimeout:       5 * time.Second,
		WriteTimeout:      15 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    16 << 10,
		ErrorLog:          slog.NewLogLogger(c.log.Handler(), slog.LevelWarn),
	}
	c.log.Info("listening", "setting", setting, "address", listener.Addr().String())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("%s: %w", setting, err)
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx)) // The server's own time-outs limit how long this takes.
	}
}

package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/commands"
	"clocksbot/internal/app/config"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/metrics"
	"clocksbot/internal/app/schedule"
	"clocksbot/internal/safe"
	"clocksbot/render"
	"clocksbot/store"
)

// postsInFlight keeps up the pace of daily posts while Discord takes up to 0.75 s for each.
const postsInFlight = 32

// A core is what the services of a running bot share.
type core struct {
	store   *store.Store
	app     *discord.Application
	catalog *render.Catalog
	bot     *commands.Bot
	log     *slog.Logger
}

// runServices runs until ctx ends or one of them fails.
func (c core) runServices(ctx context.Context, s config.Settings) error {
	counters := metrics.New(c.store, c.app, time.Now)
	logConnection := c.logOnce("connected to Discord")
	logReply := c.logOnce("first reply delivered")
	responder := discord.NewResponder(c.app, c.bot.Handle, c.bot.Delivered, c.log, func(answer discord.Answer) {
		counters.Observe(answer)
		if s.InteractionsAddr != "" { // The HTTP endpoint has no other proof of a connection.
			logConnection()
		}
		if answer.Delivered {
			logReply()
		}
	})
	defer responder.Drain()
	services, ctx := errgroup.WithContext(ctx)
	// A panic in a service stops the others in good order, so that the work in flight is finished.
	start := func(service func() error) { services.Go(func() error { return safe.Do(service) }) }

	var gateway *discord.Gateway
	if s.InteractionsAddr == "" {
		discord.LogLibraryTo(c.log)
		gateway = discord.NewGateway(responder)
		start(func() error { return gateway.Run(ctx) })
	} else {
		start(func() error { return c.serveEndpoint(ctx, responder, s) })
	}
	start(func() error { return c.watchFormat(ctx) })
	if s.Backups > 0 {
		folder := s.BackupFolder(c.store.ID())
		counters.WatchBackups(func() float64 { return folder.Age(c.app.Now()) })
		start(func() error {
			folder.Keep(ctx, c.log, c.app.CheckedNow)
			return nil
		})
	}
	start(func() error { return c.keepRegistering(ctx, s.Guild) })
	start(func() error {
		metrics.ServeHealth(ctx, s, counters.Local(gateway), c.log)
		return nil
	})
	if s.MetricsAddr != "" {
		start(func() error { return c.serveHTTP(ctx, "CLOCKS_METRICS_ADDR", s.MetricsAddr, counters.Handler(gateway)) })
	}
	start(func() error {
		schedule.New(schedule.Config{
			Store: c.store, Catalog: c.catalog, Redraw: c.bot.Redraw, Log: c.log,
			Discord: c.app, Emojis: c.app,
			CheckedNow: c.app.CheckedNow,
			Now:        time.Now, Sleep: time.Sleep, InFlight: postsInFlight,
		}).Run(ctx)
		return nil
	})
	<-ctx.Done()
	c.log.Info("stopping once the work in flight is done")
	return services.Wait()
}

// watchFormat fails once a newer version of the bot has migrated the store. The store refuses
// this version's writes from that moment, so the process could only turn players away.
func (c core) watchFormat(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Second):
		}
		if err := c.store.Ping(ctx); errors.Is(err, store.ErrNewer) {
			return fmt.Errorf("stopped because the store was migrated while this process was running: %w", err)
		}
	}
}

// logOnce returns a function that logs a step of the start when it first happens.
func (c core) logOnce(step string) func() {
	return sync.OnceFunc(func() { c.log.Info(step) })
}

func (c core) serveEndpoint(ctx context.Context, responder *discord.Responder, s config.Settings) (err error) {
	key := s.PublicKey
	if key == nil {
		if key, err = discord.ParsePublicKey(c.app.PublicKey); err != nil {
			return config.Mistakef("Discord gave no usable public key, so set DISCORD_PUBLIC_KEY: %w", err)
		}
	}
	if c.app.EndpointURL == "" {
		c.log.Warn("Discord sends nothing here until you set Interactions Endpoint URL, in the developer portal, to https://YOUR-HOST/interactions")
	}
	return c.serveHTTP(ctx, "CLOCKS_INTERACTIONS_ADDR", s.InteractionsAddr, responder.Endpoint(key))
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

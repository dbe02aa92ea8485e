package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/commands"
	"clocksbot/internal/app/config"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/doctor"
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

// serve runs the bot until a signal, and then finishes the work in flight.
func serve(ctx context.Context, p config.Process) error {
	s, err := config.Load(p.Getenv)
	if err != nil {
		return err
	}
	if s.Token == "" {
		return config.Mistakef("%s", strings.Join(append([]string{doctor.NoToken}, s.Warnings...), "\n"))
	}
	ctx, stop := config.UntilSignal(ctx)
	defer stop()
	switch err := serveWith(ctx, p, s); {
	case errors.Is(err, discord.ErrBadToken), errors.Is(err, discord.ErrFinal), errors.Is(err, store.ErrNewer):
		return config.Mistakef("%w", err)
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		return nil
	default:
		return err
	}
}

func serveWith(ctx context.Context, p config.Process, s config.Settings) (err error) {
	log := config.NewLogger(p.Stderr, s)
	for _, warning := range s.Warnings {
		log.Warn(warning)
	}
	data, err := openStore(ctx, s, log)
	if err != nil {
		return fmt.Errorf("CLOCKS_STORE: %w", err)
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	if data.Created() {
		log.Warn("created a new, empty store; if you expected your data, check CLOCKS_STORE", "store", store.Describe(s.Store))
	}
	app, err := discord.NewClient(s.Token, s.APIURL).Application(ctx)
	if err != nil {
		return fmt.Errorf("log in to Discord: %w", err)
	}
	if err := data.NoteServed(ctx, app.ID); err != nil {
		return err
	}
	catalog, err := render.NewCatalog()
	if err != nil {
		return err
	}
	if s.InteractionsAddr == "" && app.EndpointURL != "" {
		return config.Mistakef("%s", doctor.LeftoverEndpoint)
	}
	fmt.Fprintf(p.Stdout, "Invite the bot: %s\nData: %s\n", app.InviteURL(), store.Describe(s.Store))
	if link := app.UserInstallURL(); link != "" && s.Guild == 0 {
		fmt.Fprintln(p.Stdout, "Add it to your account:", link)
	}
	tuneCollector(p)
	c := core{store: data, app: app, catalog: catalog, log: log}
	c.bot = commands.New(commands.Config{
		Store: data, Catalog: catalog, Log: log, Now: time.Now, IntN: rand.IntN, BackupDays: s.Backups,
		Assets: app.Assets, InServer: app.InServer, InviteURL: app.InviteURL(), SendDM: app.SendDM, Roles: app,
	})
	c.log.Info("started", "version", buildVersion(), "application", app.Name)
	defer c.log.Info("stopped")
	return c.runServices(ctx, s)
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
		counters.WatchBackups(func() float64 { return folder.Age(time.Now()) })
		start(func() error {
			folder.Keep(ctx, c.log, time.Now)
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
			Messenger: c.app, Roster: c.app, History: c.app, Roles: c.app, Emojis: watchedEmojis{c.app, c.logOnce("all emojis present")},
			Now: time.Now, Sleep: time.Sleep, InFlight: postsInFlight,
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

// watchedEmojis calls complete whenever a listing finds that no emoji is missing.
type watchedEmojis struct {
	schedule.EmojiHost
	complete func()
}

func (e watchedEmojis) MissingEmojis(ctx context.Context) (missing []string, wait time.Duration, err error) {
	missing, wait, err = e.EmojiHost.MissingEmojis(ctx)
	if err == nil && len(missing) == 0 {
		e.complete()
	}
	return missing, wait, err
}

// openStore opens the store, and backs up a data file before it is migrated.
func openStore(ctx context.Context, s config.Settings, log *slog.Logger) (*store.Store, error) {
	if err := s.BackupFolder(0).CheckStart(ctx); err != nil {
		return nil, config.Mistakef("%w", err)
	}
	return store.OpenWith(ctx, s.Store, func(id store.ID, format int) error {
		if s.Backups == 0 {
			return nil
		}
		log.Info("backing up the data file before migrating it", "format", format)
		path, err := s.BackupFolder(id).TakeBeforeMigration(ctx, format, time.Now())
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			return config.Mistakef("it was not migrated, because the backup before the migration failed: %w\n"+
				"Make room, or set CLOCKS_BACKUP_DIR to a folder that the bot may write to. To go on without a backup, set CLOCKS_BACKUPS=0", err)
		}
		log.Info("backed up the old format; restore this file to go back", "file", store.Describe(path))
		return nil
	})
}

// gcPercent lets the heap grow to three times what is in use, which is usually so little
// that Go's default would collect it almost constantly. There is no memory limit: one low
// enough to matter makes the collector run without pause when many answers are in flight.
const gcPercent = 200

// tuneCollector trades some memory under load for speed, unless the operator has chosen.
func tuneCollector(p config.Process) {
	debug.FreeOSMemory() // Starting up leaves much garbage, so give that memory back now.
	if p.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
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

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/commands"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/metrics"
	"clocksbot/internal/app/schedule"
	"clocksbot/internal/safe"
	"clocksbot/store"
)

const noToken = "DISCORD_TOKEN is not set. Run `bot setup`, which asks for the token and saves it.\n" +
	whereToGetToken + "\nTo play right now without one, run: bot try"

const leftoverEndpoint = `this application's interactions go to an HTTP endpoint, so over the gateway the bot would be online but deaf.
Either clear Interactions Endpoint URL under General Information in the developer portal, or set CLOCKS_INTERACTIONS_ADDR to serve that endpoint`

// serve runs the bot until a signal, and then finishes the work in flight.
func serve(ctx context.Context, p process) error {
	s, err := loadSettings(p.getenv)
	if err != nil {
		return err
	}
	if s.token == "" {
		return setupErrorf("%s", strings.Join(append([]string{noToken}, s.warnings...), "\n"))
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	switch err := serveWith(ctx, p, s); {
	case errors.Is(err, discord.ErrBadToken), errors.Is(err, discord.ErrFinal), errors.Is(err, store.ErrNewer):
		return setupErrorf("%w", err)
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		return nil
	default:
		return err
	}
}

func serveWith(ctx context.Context, p process, s settings) (err error) {
	log := newLogger(p.stderr, s)
	for _, warning := range s.warnings {
		log.Warn(warning)
	}
	data, err := openStore(ctx, s, log)
	if err != nil {
		return fmt.Errorf("CLOCKS_STORE: %w", err)
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	if data.Created() {
		log.Warn("created a new, empty store; if you expected your data, check CLOCKS_STORE", "store", store.Describe(s.store))
	}
	app, err := discord.NewClient(s.token, s.apiURL).Application(ctx)
	if err != nil {
		return fmt.Errorf("log in to Discord: %w", err)
	}
	if err := data.NoteServed(ctx, app.ID); err != nil {
		return err
	}
	c, err := newCore(commands.Config{
		Store: data, Log: log, Now: time.Now, Assets: app.Assets, InServer: app.InServer, InviteURL: app.InviteURL(), SendDM: app.SendDM, Roles: app,
		BackupDays: s.backupDays(),
	})
	if err != nil {
		return err
	}
	if s.interactionsAddr == "" && app.EndpointURL != "" {
		return setupErrorf("%s", leftoverEndpoint)
	}
	fmt.Fprintf(p.stdout, "Invite the bot: %s\nData: %s\n", app.InviteURL(), store.Describe(s.store))
	if link := app.UserInstallURL(); link != "" && s.guild == 0 {
		fmt.Fprintln(p.stdout, "Add it to your account:", link)
	}
	tuneCollector(p)
	c.log.Info("started", "version", buildVersion(), "application", app.Name)
	defer c.log.Info("stopped")
	return c.runServices(ctx, app, s)
}

// runServices runs until ctx ends or one of them fails.
func (c core) runServices(ctx context.Context, app *discord.Application, s settings) error {
	counters := metrics.New(c.store, app, c.now)
	if s.backupDays() > 0 {
		counters.WatchBackups(func() float64 { return backupAge(s.backupFolder(c.store.ID()), c.now()) })
	}
	logConnection := c.logOnce("connected to Discord")
	logReply := c.logOnce("first reply delivered")
	responder := discord.NewResponder(app, c.bot.Handle, c.bot.Delivered, c.log, func(answer discord.Answer) {
		counters.Observe(answer)
		if s.interactionsAddr != "" { // The HTTP endpoint has no other proof of a connection.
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
	if s.interactionsAddr == "" {
		discord.LogLibraryTo(c.log)
		gateway = discord.NewGateway(responder)
		start(func() error { return gateway.Run(ctx) })
	} else {
		start(func() error { return c.serveEndpoint(ctx, app, responder, s) })
	}
	start(func() error { return c.watchFormat(ctx) })
	start(func() error { return c.backUpDaily(ctx, s) })
	start(func() error { return c.keepRegistering(ctx, app, s.guild) })
	start(func() error {
		c.serveHealth(ctx, s, counters.Local(gateway))
		return nil
	})
	if s.metricsAddr != "" {
		start(func() error { return c.serveHTTP(ctx, "CLOCKS_METRICS_ADDR", s.metricsAddr, counters.Handler(gateway)) })
	}
	start(func() error {
		timed := c.scheduler(app)
		timed.Emojis = watchedEmojis{app, c.logOnce("all emojis present")}
		timed.Roster = app
		timed.History = app
		timed.Roles = app
		timed.Run(ctx)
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

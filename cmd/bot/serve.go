package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"strings"

	"clocksbot/commands"
	"clocksbot/internal/app/config"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/doctor"
	"clocksbot/render"
	"clocksbot/store"
)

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
	client := discord.NewClient(s.Token, s.APIURL).LogTo(log)
	data, err := openStore(ctx, s, client, log)
	if err != nil {
		return fmt.Errorf("CLOCKS_STORE: %w", err)
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	if data.Created() {
		log.Warn("created a new, empty store; if you expected your data, check CLOCKS_STORE", "store", store.Describe(s.Store))
	}
	app, err := client.Application(ctx)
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
		Store: data, Catalog: catalog, Log: log, Now: app.Now, IntN: rand.IntN, BackupDays: s.Backups,
		ClockIsWrong: app.ClockIsWrong, TokenIsRejected: app.TokenIsRejected, Contact: s.Contact,
		Assets: app.Assets, InServer: app.InServer, InviteURL: app.InviteURL(), SendDM: app.SendDM, CheckRole: app.CheckRole,
	})
	c.log.Info("started", "version", buildVersion(), "application", app.Name)
	defer c.log.Info("stopped")
	return c.runServices(ctx, s)
}

// openStore opens the store, and backs up a data file before it is migrated.
func openStore(ctx context.Context, s config.Settings, client *discord.Client, log *slog.Logger) (*store.Store, error) {
	if err := s.BackupFolder(0).CheckStart(ctx); err != nil {
		return nil, config.Mistakef("%w", err)
	}
	return store.OpenWith(ctx, s.Store, func(id store.ID, format int) error {
		if s.Backups == 0 {
			return nil
		}
		log.Info("backing up the data file before migrating it", "format", format)
		now, _ := client.CheckedNow(ctx) // The date decides when the backup expires, so take the best guess.
		path, err := s.BackupFolder(id).TakeBeforeMigration(ctx, format, now)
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

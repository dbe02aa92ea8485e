package main

import (
	"context"
	"errors"
	"time"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// keepRegistering tries until it succeeds or ctx ends, while the bot serves the
// commands that Discord already has. It fails only for a mistake in the settings.
func (c core) keepRegistering(ctx context.Context, app *discord.Application, guild game.GuildID, steps *checklist) error {
	for backoff := time.Second; ; backoff = min(2*backoff, 10*time.Minute) {
		if !app.HasCommands() {
			// Look for commands from an earlier start. They make the bot ready even while registering fails.
			_, _ = app.MissingCommands(ctx, guild, c.bot.Definitions()) // Registering meets the same failure, and logs it.
		}
		err := c.register(ctx, app, guild)
		switch {
		case err == nil:
			steps.tick(stepCommands)
			return nil
		case ctx.Err() != nil:
			return nil //nolint:nilerr // Stopping is no failure.
		case errors.Is(err, discord.ErrNotInServer):
			return setupErrorf("DISCORD_GUILD_ID: %w; invite it with the link above, or unset the variable", err)
		}
		wait := max(backoff, discord.RetryAfter(err))
		c.log.Warn("commands not registered yet", "error", err, "retry_in", wait)
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil
		}
	}
}

// register puts the commands in one server, or everywhere if guild is zero, and
// takes them from where they were before: Discord would show both sets.
func (c core) register(ctx context.Context, app *discord.Application, guild game.GuildID) error {
	err := app.Register(ctx, guild, c.bot.Definitions())
	if err != nil {
		return err
	}
	previous, err := c.store.DevelopmentServer(ctx, app.ID)
	if err != nil || previous == guild {
		return err
	}
	if err := app.Register(ctx, previous, interaction.Commands{}); err != nil && !errors.Is(err, discord.ErrNotInServer) {
		return err
	}
	return c.store.SetDevelopmentServer(ctx, app.ID, guild)
}

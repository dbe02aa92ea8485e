package main

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"clocksbot/internal/app/config"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// keepRegistering tries until it succeeds or ctx ends, while the bot serves the
// commands that Discord already has. It fails only for a mistake in the settings.
func (c core) keepRegistering(ctx context.Context, guild game.GuildID) error {
	attempt := func() (none struct{}, err error) {
		if !c.app.HasCommands() {
			// Look for commands from an earlier start. They make the bot ready even while registering fails.
			_, _ = c.app.MissingCommands(ctx, guild, c.bot.Definitions()) // Registering meets the same failure, and logs it.
		}
		err = c.register(ctx, guild)
		if errors.Is(err, discord.ErrNotInServer) {
			return none, backoff.Permanent(config.Mistakef("DISCORD_GUILD_ID: %w; invite it with the link above, or unset the variable", err))
		}
		return none, err // If Discord asked for a wait, the error tells the retry loop so.
	}
	pace := &backoff.ExponentialBackOff{InitialInterval: time.Second, Multiplier: 2, MaxInterval: 10 * time.Minute}
	warn := func(err error, wait time.Duration) {
		c.log.Warn("commands not registered yet", "error", err, "retry_in", wait)
	}
	_, err := backoff.Retry(ctx, attempt, backoff.WithBackOff(pace), backoff.WithMaxElapsedTime(0), backoff.WithNotify(warn))
	if err == nil {
		c.log.Info("commands registered")
	}
	return err
}

// register puts the commands in one server, or everywhere if guild is zero, and
// takes them from where they were before: Discord would show both sets.
func (c core) register(ctx context.Context, guild game.GuildID) error {
	err := c.app.Register(ctx, guild, c.bot.Definitions())
	if err != nil {
		return err
	}
	previous, err := c.store.DevelopmentServer(ctx, c.app.ID)
	if err != nil || previous == guild {
		return err
	}
	if err := c.app.Register(ctx, previous, interaction.Commands{}); err != nil && !errors.Is(err, discord.ErrNotInServer) {
		return err
	}
	return c.store.SetDevelopmentServer(ctx, c.app.ID, guild)
}

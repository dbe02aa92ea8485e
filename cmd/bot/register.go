package main

import (
	"context"
	"errors"

	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// register puts the commands in one server, or everywhere if guild is zero, and
// takes them from where they were before: Discord would show both sets.
func (c core) register(ctx context.Context, app *discord.Application, guild game.GuildID) error {
	err := app.Register(ctx, guild, c.bot.Definitions())
	if errors.Is(err, discord.ErrNotInServer) {
		return setupErrorf("DISCORD_GUILD_ID: %w; invite it with the link above, or unset the variable", err)
	}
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

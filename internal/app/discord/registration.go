package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// ErrNotInServer means that the bot has not been added to a server.
var ErrNotInServer = errors.New("the bot is not in that server")

// Register replaces the commands of one server, or the global ones if guild is zero.
func (a *Application) Register(ctx context.Context, guild game.GuildID, commands interaction.Commands) error {
	wire := a.encodeCommands(commands, guild)
	registered, err := decoded[[]wireAsset](a.client.retry(ctx, http.MethodPut, a.commandsPath(guild), jsonPayload(wire), isTransient))
	if guild != 0 && meansAbsent(err) {
		return ErrNotInServer
	}
	a.assets.setCommands(registered)
	return err
}

// HasCommands reports whether Discord had any of the bot's commands when they were last registered or listed.
func (a *Application) HasCommands() bool { return a.Assets().Commands != nil }

// MissingCommands names those that are not registered in a server, or globally if
// guild is zero. The ids of the others go into [Application.Assets]. It fails with [ErrNotInServer].
func (a *Application) MissingCommands(ctx context.Context, guild game.GuildID, commands interaction.Commands) (missing []string, err error) {
	registered, err := get[[]wireAsset](ctx, a.client, a.commandsPath(guild))
	if guild != 0 && meansAbsent(err) {
		return nil, ErrNotInServer
	}
	if err != nil {
		return nil, err
	}
	var present []wireAsset // The application may also have the commands of another program.
	for _, command := range a.encodeCommands(commands, guild) {
		if at := slices.IndexFunc(registered, func(r wireAsset) bool { return r.Name == command.Name }); at >= 0 {
			present = append(present, registered[at])
		} else {
			missing = append(missing, command.Name)
		}
	}
	a.assets.setCommands(present)
	return missing, nil
}

func (a *Application) commandsPath(guild game.GuildID) string {
	if guild == 0 {
		return fmt.Sprintf("applications/%d/commands", a.ID)
	}
	return fmt.Sprintf("applications/%d/guilds/%d/commands", a.ID, guild)
}

package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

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

// Discord's numbers for who may install a command, and where it is offered.
const (
	installedInServers = 0
	installedByUsers   = 1

	contextServer  = 0
	contextDM      = 1
	contextGroupDM = 2 // any DM but the one with the bot
)

// A wireCommand is the library's command, with the fields that v0.28.1 lacks.
type wireCommand struct {
	discordgo.ApplicationCommand
	IntegrationTypes []int `json:"integration_types,omitempty"`
	Contexts         []int `json:"contexts,omitempty"`
}

// encodeCommands nests each subcommand under its group.
func (a *Application) encodeCommands(commands interaction.Commands, guild game.GuildID) []wireCommand {
	wire := []wireCommand{}
	for _, c := range commands.List {
		top := a.topCommand(c, commands.Groups, guild)
		at := slices.IndexFunc(wire, func(w wireCommand) bool { return w.Name == top.Name })
		if at < 0 {
			at = len(wire)
			wire = append(wire, top)
		}
		if _, sub, _ := strings.Cut(c.Name, " "); !c.Menu {
			wire[at].Options = append(wire[at].Options, &interaction.Option{
				Type: discordgo.ApplicationCommandOptionSubCommand, Name: sub,
				Description: c.Description.English, DescriptionLocalizations: c.Description.Locales,
				Options: c.Options,
			})
		}
	}
	return wire
}

// topCommand returns a command's menu entry, or its group without any subcommands.
func (a *Application) topCommand(c interaction.Command, groups map[string]interaction.Text, guild game.GuildID) (top wireCommand) {
	if c.Menu {
		top.Type = discordgo.MessageApplicationCommand
		top.Name, top.NameLocalizations = c.Description.English, &c.Description.Locales
	} else {
		top.Type = discordgo.ChatApplicationCommand
		top.Name, _, _ = strings.Cut(c.Name, " ")
		top.Description, top.DescriptionLocalizations = groups[top.Name].English, new(groups[top.Name].Locales)
	}
	if c.Admin {
		top.DefaultMemberPermissions = new(int64(interaction.ManageServer))
	}
	switch {
	case guild != 0: // Only global commands say where they are offered.
	case c.Admin:
		top.IntegrationTypes, top.Contexts = []int{installedInServers}, []int{contextServer}
	case a.AllowsUserInstalls():
		top.IntegrationTypes, top.Contexts = []int{installedInServers, installedByUsers}, []int{contextServer, contextDM, contextGroupDM}
	default:
		top.IntegrationTypes, top.Contexts = []int{installedInServers}, []int{contextServer, contextDM}
	}
	return top
}

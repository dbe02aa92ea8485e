package discord

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/interaction"
)

// Discord's numbers for who may install a command, and where it is offered.
const (
	installedInServers = 0
	contextServer      = 0
	contextDM          = 1
)

// A wireCommand is the library's command, with the fields that v0.28.1 lacks.
type wireCommand struct {
	discordgo.ApplicationCommand
	IntegrationTypes []int `json:"integration_types,omitempty"`
	Contexts         []int `json:"contexts,omitempty"`
}

// encodeCommands nests each subcommand under its group. Only global commands say where they are offered.
func encodeCommands(commands interaction.Commands, global bool) []wireCommand {
	wire := []wireCommand{}
	for _, c := range commands.List {
		group, sub, _ := strings.Cut(c.Name, " ")
		top := wireCommand{ApplicationCommand: encodeGroup(group, commands.Groups[group])}
		if c.Menu {
			top.ApplicationCommand = encodeMenuEntry(c.Description)
		}
		contexts := []int{contextServer, contextDM}
		if c.Admin {
			top.DefaultMemberPermissions, contexts = new(int64(interaction.ManageServer)), contexts[:1]
		}
		if global {
			top.IntegrationTypes, top.Contexts = []int{installedInServers}, contexts
		}
		at := slices.IndexFunc(wire, func(w wireCommand) bool { return w.Name == top.Name })
		if at < 0 {
			at, wire = len(wire), append(wire, top)
		}
		if !c.Menu {
			wire[at].Options = append(wire[at].Options, encodeSubcommand(sub, c))
		}
	}
	return wire
}

func encodeGroup(name string, description interaction.Text) discordgo.ApplicationCommand {
	return discordgo.ApplicationCommand{
		Type: discordgo.ChatApplicationCommand, Name: name,
		Description: description.English, DescriptionLocalizations: &description.Locales,
	}
}

func encodeMenuEntry(name interaction.Text) discordgo.ApplicationCommand {
	return discordgo.ApplicationCommand{Type: discordgo.MessageApplicationCommand, Name: name.English, NameLocalizations: &name.Locales}
}

func encodeSubcommand(name string, c interaction.Command) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{
		Type: discordgo.ApplicationCommandOptionSubCommand, Name: name,
		Description: c.Description.English, DescriptionLocalizations: c.Description.Locales,
		Options: c.Options,
	}
}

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

var threadTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildNewsThread, discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread}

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
		Description: description.English, DescriptionLocalizations: new(translations(description)),
	}
}

func encodeMenuEntry(name interaction.Text) discordgo.ApplicationCommand {
	return discordgo.ApplicationCommand{Type: discordgo.MessageApplicationCommand, Name: name.English, NameLocalizations: new(translations(name))}
}

func encodeSubcommand(name string, c interaction.Command) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{
		Type: discordgo.ApplicationCommandOptionSubCommand, Name: name,
		Description: c.Description.English, DescriptionLocalizations: translations(c.Description),
		Options: encodeEach(c.Options, encodeOption),
	}
}

func encodeOption(o interaction.Option) *discordgo.ApplicationCommandOption {
	option := &discordgo.ApplicationCommandOption{
		Type: discordgo.ApplicationCommandOptionType(o.Type), Name: o.Name,
		Description: o.Description.English, DescriptionLocalizations: translations(o.Description),
		Required: o.Required, Autocomplete: o.Autocomplete, MaxValue: float64(o.Max),
	}
	if o.Min != 0 {
		option.MinValue = new(float64(o.Min))
	}
	switch {
	case len(o.Choices) > 0:
		option.Choices = encodeEach(o.Choices, encodeChoice)
	case o.Type == interaction.StringOption:
		option.MaxLength = interaction.MaxText
	case o.Type == interaction.ChannelOption:
		option.ChannelTypes = append([]discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}, threadTypes...)
	}
	return option
}

func encodeChoice(c interaction.Choice) *discordgo.ApplicationCommandOptionChoice {
	return &discordgo.ApplicationCommandOptionChoice{Name: c.Name.English, NameLocalizations: translations(c.Name), Value: c.Value}
}

func translations(text interaction.Text) map[discordgo.Locale]string {
	byLocale := make(map[discordgo.Locale]string, len(text.Locales))
	for locale, translated := range text.Locales {
		byLocale[discordgo.Locale(locale)] = translated
	}
	return byLocale
}

package discord

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/interaction"
)

// Where a command is installed and offered.
const (
	installedInServers = 0
	contextServer      = 0
	contextDM          = 1
)

var threadTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildNewsThread, discordgo.ChannelTypeGuildPublicThread, discordgo.ChannelTypeGuildPrivateThread}

type wireCommand struct {
	Type discordgo.ApplicationCommandType `json:"type"`
	wireNaming
	Options          []wireOption `json:"options,omitempty"`
	Permissions      string       `json:"default_member_permissions,omitempty"`
	IntegrationTypes []int        `json:"integration_types,omitempty"`
	Contexts         []int        `json:"contexts,omitempty"`
}

type wireNaming struct {
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Description  string            `json:"description,omitempty"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
}

type wireOption struct {
	Type discordgo.ApplicationCommandOptionType `json:"type"`
	wireNaming
	Required     bool                    `json:"required,omitempty"`
	Autocomplete bool                    `json:"autocomplete,omitempty"`
	Min          int                     `json:"min_value,omitempty"`
	Max          int                     `json:"max_value,omitempty"`
	MaxLength    int                     `json:"max_length,omitempty"`
	Choices      []wireChoice            `json:"choices,omitempty"`
	ChannelTypes []discordgo.ChannelType `json:"channel_types,omitempty"`
	Options      []wireOption            `json:"options,omitempty"`
}

type wireChoice struct {
	wireNaming
	Value string `json:"value"`
}

func described(name string, description interaction.Text) wireNaming {
	return wireNaming{Name: name, Description: description.English, Descriptions: description.Locales}
}

func named(name interaction.Text) wireNaming {
	return wireNaming{Name: name.English, Names: name.Locales}
}

// encodeCommands nests each subcommand under its group. Only global commands say where they are offered.
func encodeCommands(commands interaction.Commands, global bool) []wireCommand {
	wire := []wireCommand{}
	for _, c := range commands.List {
		group, sub, _ := strings.Cut(c.Name, " ")
		top := wireCommand{Type: discordgo.ChatApplicationCommand, wireNaming: described(group, commands.Groups[group])}
		if c.Menu {
			top = wireCommand{Type: discordgo.MessageApplicationCommand, wireNaming: named(c.Description)}
		}
		contexts := []int{contextServer, contextDM}
		if c.Admin {
			top.Permissions, contexts = strconv.Itoa(int(interaction.ManageServer)), contexts[:1]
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

func encodeSubcommand(name string, c interaction.Command) wireOption {
	sub := wireOption{Type: discordgo.ApplicationCommandOptionSubCommand, wireNaming: described(name, c.Description)}
	for _, o := range c.Options {
		option := wireOption{
			Type: discordgo.ApplicationCommandOptionType(o.Type), wireNaming: described(o.Name, o.Description),
			Required: o.Required, Min: o.Min, Max: o.Max, Autocomplete: o.Autocomplete, Choices: encodeChoices(o.Choices),
		}
		if o.Type == interaction.StringOption && len(o.Choices) == 0 {
			option.MaxLength = interaction.MaxText
		}
		if o.Type == interaction.ChannelOption {
			option.ChannelTypes = append([]discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}, threadTypes...)
		}
		sub.Options = append(sub.Options, option)
	}
	return sub
}

func encodeChoices(choices []interaction.Choice) []wireChoice {
	wire := make([]wireChoice, len(choices))
	for i, choice := range choices {
		wire[i] = wireChoice{named(choice.Name), choice.Value}
	}
	return wire
}

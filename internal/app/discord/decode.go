package discord

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// errPing is what decode returns for Discord's test of an HTTP endpoint.
var errPing = errors.New("a ping")

// serverInstall is the key of a server's own installation among those behind an interaction.
const serverInstall = "0"

// wireInteraction leaves components out: the library fails on those it does not know.
type wireInteraction struct {
	ID             game.ID                   `json:"id,string"`
	Type           discordgo.InteractionType `json:"type"`
	Token          string                    `json:"token"`
	Guild          game.GuildID              `json:"guild_id,string"`
	Channel        game.ChannelID            `json:"channel_id,string"`
	Context        int                       `json:"context"`
	Locale         string                    `json:"locale"`
	GuildLocale    string                    `json:"guild_locale"`
	AppPermissions *interaction.Permissions  `json:"app_permissions,string"`
	Installs       map[string]jsontext.Value `json:"authorizing_integration_owners"`
	Member         *wireMember               `json:"member"`
	User           wireUser                  `json:"user"`
	Message        struct {
		Content string                 `json:"content"`
		Flags   discordgo.MessageFlags `json:"flags"`
	} `json:"message"`
	Data struct {
		Name     string       `json:"name"`
		Options  []wireValue  `json:"options"`
		Resolved wireResolved `json:"resolved"`
		TargetID string       `json:"target_id"`
		CustomID string       `json:"custom_id"`
		Chosen   []string     `json:"values"`
	} `json:"data"`
}

type wireUser struct {
	ID         game.UserID `json:"id,string"`
	Username   string      `json:"username"`
	GlobalName string      `json:"global_name"`
}

type wireMember struct {
	User        wireUser                `json:"user"`
	Nick        string                  `json:"nick"`
	Permissions interaction.Permissions `json:"permissions,string"`
}

type wireValue struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   jsontext.Value                         `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []wireValue                            `json:"options"`
}

type wireResolved struct {
	Users    map[string]wireUser   `json:"users"`
	Members  map[string]wireMember `json:"members"`
	Channels map[string]struct {
		Type           discordgo.ChannelType    `json:"type"`
		AppPermissions *interaction.Permissions `json:"app_permissions,string"`
	} `json:"channels"`
	Messages map[string]wireTarget `json:"messages"`
}

// A wireTarget is the message that the menu was used on.
type wireTarget struct {
	Content   string              `json:"content"`
	Embeds    []interaction.Embed `json:"embeds"`
	Parts     []wirePart          `json:"components"`
	Forwarded []struct {
		Message wireTarget `json:"message"`
	} `json:"message_snapshots"`
}

// A wirePart is any component, reduced to its text.
type wirePart struct {
	Content string     `json:"content"`
	Parts   []wirePart `json:"components"`
}

// lenient takes half a surrogate pair in a name, as encoding/json would. That
// package needs more than twice as long to skip the message that a press carries.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// decode reads an interaction from the gateway or the HTTP endpoint.
func decode(data []byte) (interaction.Request, error) {
	var wire wireInteraction
	if err := json.Unmarshal(data, &wire, lenient); err != nil {
		return interaction.Request{}, fmt.Errorf("decode interaction: %w", err)
	}
	req := interaction.Request{
		ID: wire.ID, Token: wire.Token, User: wire.User.person(""), Guild: wire.Guild, Channel: wire.Channel,
		Locale: wire.Locale, GuildLocale: wire.GuildLocale,
	}
	if wire.Member != nil {
		req.User, req.Permissions = wire.Member.User.person(wire.Member.Nick), wire.Member.Permissions
	}
	if wire.AppPermissions != nil {
		req.BotPermissions = *wire.AppPermissions
	}
	req.NotInstalled = req.Guild != 0 && len(wire.Installs) > 0 && wire.Installs[serverInstall] == nil
	if req.Guild == 0 && wire.Context == contextGroupDM {
		req.Guild = game.GroupDM(req.Channel)
	}
	switch wire.Type {
	case discordgo.InteractionPing:
		return req, errPing
	case discordgo.InteractionApplicationCommandAutocomplete:
		req.Kind = interaction.KindAutocomplete
		wire.readCommand(&req)
	case discordgo.InteractionApplicationCommand:
		wire.readCommand(&req)
	default: // The handler answers whatever it does not know as an unknown button.
		req.Kind, req.ButtonID = interaction.KindButton, wire.Data.CustomID
		if wire.Data.CustomID == selectID && len(wire.Data.Chosen) == 1 {
			req.ButtonID = wire.Data.Chosen[0]
		}
		req.OnContent = wire.Message.Content
		req.OnPrivate = wire.Message.Flags&discordgo.MessageFlagsEphemeral != 0
	}
	if req.ID == 0 || req.Token == "" || req.User.ID == 0 {
		return req, errors.New("decode interaction: it lacks an id, a token or a user")
	}
	return req, nil
}

// person prefers the name that the server shows, unless it shows nothing.
// PostgreSQL would reject a NUL in it.
func (u wireUser) person(nick string) game.Person {
	name := nick
	if game.IsBlank(name) {
		name = u.GlobalName
	}
	if game.IsBlank(name) {
		name = u.Username
	}
	return game.Person{ID: u.ID, Name: strings.ReplaceAll(name, "\x00", "")}
}

func (w *wireInteraction) readCommand(req *interaction.Request) {
	req.Command = w.Data.Name
	options := w.Data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		req.Command, options = req.Command+" "+options[0].Name, options[0].Options
	}
	req.Options = make(map[string]interaction.Value, len(options))
	for _, option := range options {
		req.Options[option.Name] = w.value(option)
		if option.Focused {
			req.Focused = option.Name
		}
	}
	if target, ok := w.Data.Resolved.Messages[w.Data.TargetID]; ok {
		req.Texts = target.texts()
	}
}

func (w *wireInteraction) value(option wireValue) (v interaction.Value) {
	if json.Unmarshal(option.Value, &v.Text, lenient) != nil {
		v.Text = string(option.Value) // true, false or a number
	}
	id, _ := strconv.ParseInt(v.Text, 10, 64)
	switch resolved := w.Data.Resolved; option.Type {
	case discordgo.ApplicationCommandOptionUser:
		v.User = resolved.Users[v.Text].person(resolved.Members[v.Text].Nick)
		v.User.ID = game.UserID(id)
	case discordgo.ApplicationCommandOptionRole:
		v.Role = game.RoleID(id)
	case discordgo.ApplicationCommandOptionChannel:
		v.Channel = game.ChannelID(id)
		granted := resolved.Channels[v.Text].AppPermissions
		if granted == nil && v.Channel == w.Channel {
			granted = w.AppPermissions
		}
		needed := interaction.PostingPermissions
		if slices.Contains(threadTypes, resolved.Channels[v.Text].Type) {
			needed = interaction.ThreadPermissions
		}
		if granted != nil {
			v.BotLacks = granted.Lacks(needed)
		}
	}
	return v
}

func (t wireTarget) texts() []string {
	texts := wirePart{t.Content, t.Parts}.texts()
	for _, embed := range t.Embeds {
		texts = append(texts, embed.Description)
		for _, field := range embed.Fields {
			texts = append(texts, field.Value)
		}
	}
	for _, forwarded := range t.Forwarded {
		texts = append(texts, forwarded.Message.texts()...)
	}
	return texts
}

func (p wirePart) texts() []string {
	texts := []string{p.Content}
	for _, part := range p.Parts {
		texts = append(texts, part.texts()...)
	}
	return texts
}

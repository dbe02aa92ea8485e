package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// errPing is what decoding returns for Discord's test of an HTTP endpoint.
var errPing = errors.New("a ping")

// Discord uses these keys for an application that a server has added, and for one that a user has added.
const (
	serverInstall = "0"
	userInstall   = "1"
)

// decode reads the body of a request to the HTTP endpoint, as the library reads a gateway event.
func decode(raw []byte) (interaction.Request, error) {
	var created discordgo.InteractionCreate
	_ = json.Unmarshal(raw, &created) // The library fails on Components V2 but fills in the rest, so newRequest checks the result instead.
	return newRequest(&created, raw)
}

// newRequest turns the library's interaction into a Request. It reads what the library lacks from raw.
func newRequest(created *discordgo.InteractionCreate, raw []byte) (interaction.Request, error) {
	var extra supplement
	if needsSupplement(created.Interaction) {
		if err := json.Unmarshal(raw, &extra); err != nil {
			return interaction.Request{}, fmt.Errorf("decode interaction: %w", err)
		}
	}
	i, err := completed(created.Interaction, raw, extra)
	if err != nil {
		return interaction.Request{}, fmt.Errorf("decode interaction: %w", err)
	}
	if i.Type == discordgo.InteractionPing {
		return interaction.Request{}, errPing
	}
	req := readOrigin(i, extra)
	if req.ID == 0 || req.Token == "" || req.User.ID == 0 {
		return req, errors.New("decode interaction: it lacks an id, a token or a user")
	}
	if data, isCommand := i.Data.(discordgo.ApplicationCommandInteractionData); isCommand {
		if i.Type == discordgo.InteractionApplicationCommandAutocomplete {
			req.Kind = interaction.KindAutocomplete
		}
		readCommand(&req, data, extra)
	} else {
		readPress(&req, i) // The handler answers whatever it does not know as an unknown button.
	}
	return req, nil
}

// readOrigin reads who sent an interaction, and from where.
func readOrigin(i *discordgo.Interaction, extra supplement) interaction.Request {
	req := interaction.Request{
		ID: parseID[game.ID](i.ID), Token: i.Token, User: person(i.User, nil),
		Guild: parseID[game.GuildID](i.GuildID), Channel: parseID[game.ChannelID](i.ChannelID),
		Locale:        string(i.Locale),
		ShowsPictures: true, // A reply needs no permission to attach a file.
	}
	req.Here = extra.describe(req.Channel, req.Channel)
	if i.GuildLocale != nil {
		req.GuildLocale = string(*i.GuildLocale)
	}
	if i.Member != nil {
		req.User, req.Permissions = person(i.Member.User, i.Member), interaction.Permissions(i.Member.Permissions)
	}
	req.NotInstalled = req.Guild != 0 && len(extra.Installs) > 0 && extra.Installs[serverInstall] == nil
	if req.Guild == 0 && extra.Context == contextGroupDM {
		req.Guild = game.GroupDM(req.Channel)
	}
	return req
}

// parseID returns zero for an id that is absent or is not a number.
func parseID[ID ~int64](text string) ID {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0
	}
	return ID(id)
}

// person returns a user under their nickname in the server, unless that is blank. It drops any
// NUL, which PostgreSQL would reject. Either argument may be nil.
func person(user *discordgo.User, member *discordgo.Member) game.Person {
	if user == nil {
		return game.Person{}
	}
	name := user.Username
	if !game.IsBlank(user.GlobalName) {
		name = user.GlobalName
	}
	if member != nil && !game.IsBlank(member.Nick) {
		name = member.Nick
	}
	return game.Person{ID: parseID[game.UserID](user.ID), Name: strings.ReplaceAll(name, "\x00", "")}
}

func readPress(req *interaction.Request, i *discordgo.Interaction) {
	data, _ := i.Data.(discordgo.MessageComponentInteractionData)
	req.Kind, req.ButtonID = interaction.KindButton, data.CustomID
	req.OnMenu = data.ComponentType == discordgo.SelectMenuComponent
	if data.CustomID == interaction.ButtonMenu && len(data.Values) == 1 {
		req.ButtonID = data.Values[0]
	} else {
		req.Chosen = data.Values
	}
	if i.Message != nil {
		req.OnButtons = buttonIDs(i.Message.Components)
		req.OnPrivate = i.Message.Flags&discordgo.MessageFlagsEphemeral != 0
	}
}

func buttonIDs(components []discordgo.MessageComponent) (ids []string) {
	for _, component := range components {
		switch c := component.(type) {
		case *discordgo.ActionsRow:
			ids = append(ids, buttonIDs(c.Components)...)
		case *discordgo.Button:
			ids = append(ids, c.CustomID)
		}
	}
	return ids
}

func readCommand(req *interaction.Request, data discordgo.ApplicationCommandInteractionData, extra supplement) {
	req.Command = data.Name
	options := data.Options
	if len(options) == 1 && options[0] != nil && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		req.Command, options = req.Command+" "+options[0].Name, options[0].Options
	}
	var resolved discordgo.ApplicationCommandInteractionDataResolved
	if data.Resolved != nil {
		resolved = *data.Resolved
	}
	req.Options = make(map[string]interaction.Value, len(options))
	for _, option := range options {
		if option == nil {
			continue
		}
		value := readValue(option, resolved)
		if text := value.Text; value.Channel != 0 {
			value = extra.describe(value.Channel, req.Channel)
			value.Text = text
		}
		req.Options[option.Name] = value
		if option.Focused {
			req.Focused = option.Name
		}
	}
	if target, ok := extra.Data.Resolved.Messages[data.TargetID]; ok {
		req.Texts = target.texts()
	}
}

// readValue avoids the library's accessors, which panic on a half-typed number and make REST calls.
func readValue(option *discordgo.ApplicationCommandInteractionDataOption, resolved discordgo.ApplicationCommandInteractionDataResolved) (v interaction.Value) {
	switch value := option.Value.(type) {
	case string:
		v.Text = value
	case bool:
		v.Text = strconv.FormatBool(value)
	case float64:
		v.Text = strconv.FormatFloat(value, 'f', -1, 64)
	}
	switch option.Type {
	case discordgo.ApplicationCommandOptionUser:
		v.User = person(resolved.Users[v.Text], resolved.Members[v.Text])
		v.User.ID = parseID[game.UserID](v.Text)
	case discordgo.ApplicationCommandOptionRole:
		v.Role = parseID[game.RoleID](v.Text)
		v.IsUnmentionable = resolved.Roles[v.Text] != nil && !resolved.Roles[v.Text].Mentionable
	case discordgo.ApplicationCommandOptionChannel:
		v.Channel = parseID[game.ChannelID](v.Text)
	}
	return v
}

// A supplement holds the parts of an interaction that discordgo v0.28.1 cannot give.
type supplement struct {
	botPermissions
	Channel  channelFacts               `json:"channel"`
	Context  int                        `json:"context"`
	Installs map[string]json.RawMessage `json:"authorizing_integration_owners"`
	Data     struct {
		Name     string `json:"name"`
		TargetID string `json:"target_id"`
		Resolved struct {
			Channels map[game.ChannelID]channelFacts `json:"channels"`
			Messages map[string]menuTarget           `json:"messages"`
		} `json:"resolved"`
	} `json:"data"`
}

// needsSupplement is false for most presses on a game or a race in a server. Most interactions are that, and are then decoded only once.
func needsSupplement(i *discordgo.Interaction) bool {
	if i == nil || i.GuildID == "" {
		return true
	}
	data, _ := i.Data.(discordgo.MessageComponentInteractionData)
	click, _ := interaction.ParseClick(data.CustomID)
	return click.Target == 0 || click.Verb.PostsGame()
}

// botPermissions uses a pointer, to tell a missing field from one that grants nothing.
type botPermissions struct {
	Granted *interaction.Permissions `json:"app_permissions,string"`
}

// channelFacts are what an interaction says about a channel.
type channelFacts struct {
	botPermissions
	Type   discordgo.ChannelType `json:"type"`
	Thread struct {
		Locked bool `json:"locked"`
	} `json:"thread_metadata"`
}

// describe says whether the bot can post in a channel. here is the channel that the interaction came from.
func (s supplement) describe(channel, here game.ChannelID) interaction.Value {
	facts, resolved := s.Data.Resolved.Channels[channel]
	if !resolved && channel == here {
		facts = s.Channel
	}
	if facts.Granted == nil && channel == here {
		facts.Granted = s.Granted
	}
	v := interaction.Value{Channel: channel, IsThread: (&discordgo.Channel{Type: facts.Type}).IsThread(), IsLocked: facts.Thread.Locked}
	needed := interaction.PostingPermissions
	if v.IsThread {
		needed = interaction.ThreadPermissions
	}
	if facts.Granted != nil {
		v.BotLacks, v.BotLacksThreads = facts.Granted.Lacks(needed), facts.Granted.Lacks(interaction.CreateThreads) != 0
		v.BotPingsAnyRole = facts.Granted.Lacks(discordgo.PermissionMentionEveryone) == 0
	}
	return v
}

// completed repairs an interaction that the library could not decode because it holds another bot's
// Components V2. If they are in the target of the message menu, the library leaves Data nil. If they are in
// a message that the pressed one replies to, it leaves everything empty.
func completed(i *discordgo.Interaction, raw []byte, extra supplement) (*discordgo.Interaction, error) {
	if i == nil || i.Type == 0 {
		return decodeWithoutReference(raw)
	}
	if i.Data == nil && i.Type == discordgo.InteractionApplicationCommand {
		i.Data = discordgo.ApplicationCommandInteractionData{Name: extra.Data.Name, TargetID: extra.Data.TargetID}
	}
	return i, nil
}

func decodeWithoutReference(raw []byte) (*discordgo.Interaction, error) {
	var fields, message map[string]json.RawMessage
	if json.Unmarshal(raw, &fields) == nil && json.Unmarshal(fields["message"], &message) == nil {
		delete(message, "referenced_message")
		fields["message"] = jsonPayload(message).data
		raw = jsonPayload(fields).data
	}
	i := new(discordgo.Interaction)
	return i, json.Unmarshal(raw, i)
}

// A menuTarget is the message that the menu was used on. The library's Message
// knows neither Components V2 nor forwarded messages.
type menuTarget struct {
	textPart
	Embeds    []discordgo.MessageEmbed `json:"embeds"`
	Forwarded []struct {
		Message menuTarget `json:"message"`
	} `json:"message_snapshots"`
}

// A textPart is a message or any component, reduced to its text.
type textPart struct {
	Content string     `json:"content"`
	Parts   []textPart `json:"components"`
}

func (t menuTarget) texts() []string {
	texts := t.textPart.texts()
	for _, embed := range t.Embeds {
		texts = append(texts, embed.Description)
		for _, field := range embed.Fields {
			if field != nil {
				texts = append(texts, field.Value)
			}
		}
	}
	for _, forwarded := range t.Forwarded {
		texts = append(texts, forwarded.Message.texts()...)
	}
	return texts
}

func (p textPart) texts() []string {
	texts := []string{p.Content}
	for _, part := range p.Parts {
		texts = append(texts, part.texts()...)
	}
	return texts
}

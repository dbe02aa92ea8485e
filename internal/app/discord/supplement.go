package discord

import (
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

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

// needsSupplement is false for a press on a game or a race in a server. Most interactions are that, and are then decoded only once.
func needsSupplement(i *discordgo.Interaction) bool {
	if i == nil || i.GuildID == "" {
		return true
	}
	data, _ := i.Data.(discordgo.MessageComponentInteractionData)
	click, _ := interaction.ParseClick(data.CustomID)
	return click.Target == 0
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

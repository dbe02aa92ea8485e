package discord

import (
	"bytes"
	"mime/multipart"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/interaction"
)

// These types stand in for the library's, which lack nonces, send null for empty
// lists, and encode each button three times over.

type wireMessage struct {
	Content         string                 `json:"content"`
	Embeds          []interaction.Embed    `json:"embeds"`
	Components      []wireRow              `json:"components"`
	AllowedMentions noMentions             `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags `json:"flags,omitempty"`
	Attachments     []wireAttachment       `json:"attachments,omitempty"`
	Nonce           string                 `json:"nonce,omitempty"`
	EnforceNonce    bool                   `json:"enforce_nonce,omitempty"`
}

// noMentions always encodes as {"parse":[]}.
type noMentions struct {
	Parse [0]string `json:"parse"`
}

type wireRow struct {
	Type       discordgo.ComponentType `json:"type"`
	Components []wireButton            `json:"components"`
}

type wireButton struct {
	Type     discordgo.ComponentType `json:"type"`
	Style    interaction.Style       `json:"style"`
	Label    string                  `json:"label"`
	CustomID string                  `json:"custom_id"`
	Emoji    wireEmoji               `json:"emoji,omitzero"`
	Disabled bool                    `json:"disabled,omitempty"`
}

type wireEmoji struct {
	Name string `json:"name"`
}

type wireAttachment struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
}

type wireCallback[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *T                                `json:"data,omitempty"`
}

// encodeMessage gives every part, empty or not, so that an edit clears what is gone.
func encodeMessage(m interaction.Message) wireMessage {
	wire := wireMessage{Content: m.Content, Embeds: append([]interaction.Embed{}, m.Embeds...), Components: make([]wireRow, len(m.Rows))}
	for i, row := range m.Rows {
		buttons := make([]wireButton, len(row))
		for j, b := range row {
			buttons[j] = wireButton{discordgo.ButtonComponent, b.Style, b.Label, b.ID, wireEmoji{b.Emoji}, b.Disabled}
		}
		wire.Components[i] = wireRow{discordgo.ActionsRowComponent, buttons}
	}
	if m.File != nil {
		wire.Attachments = []wireAttachment{{ID: "0", Filename: m.File.Name}}
	}
	return wire
}

// encodeNew adds what only a new message can say: whether it is private.
func encodeNew(m interaction.Message) wireMessage {
	wire := encodeMessage(m)
	if m.Private {
		wire.Flags = discordgo.MessageFlagsEphemeral
	}
	return wire
}

func editPayload(m interaction.Message) payload { return attach(jsonPayload(encodeMessage(m)), m.File) }

func callbackPayload[T any](kind discordgo.InteractionResponseType, data *T) payload {
	return jsonPayload(wireCallback[T]{kind, data})
}

// deferralPayload acknowledges a command privately, and a button as an update.
func deferralPayload(kind interaction.Kind) payload {
	type flags struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	if kind == interaction.KindButton {
		return callbackPayload[flags](discordgo.InteractionResponseDeferredMessageUpdate, nil)
	}
	return callbackPayload(discordgo.InteractionResponseDeferredChannelMessageWithSource, &flags{discordgo.MessageFlagsEphemeral})
}

func choicesPayload(choices []interaction.Choice) payload {
	type list struct {
		Choices []wireChoice `json:"choices"`
	}
	return callbackPayload(discordgo.InteractionApplicationCommandAutocompleteResult, &list{encodeChoices(choices)})
}

// attach wraps a JSON payload and a file, if there is one, in a form.
func attach(body payload, file *interaction.File) payload {
	if file == nil {
		return body
	}
	// Writing to memory cannot fail.
	var data bytes.Buffer
	form := multipart.NewWriter(&data)
	_ = form.WriteField("payload_json", string(body.data))
	part, _ := form.CreateFormFile("files[0]", file.Name)
	_, _ = part.Write(file.Data)
	_ = form.Close()
	return payload{form.FormDataContentType(), data.Bytes()}
}

package discord

import (
	"bytes"
	"mime/multipart"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/interaction"
)

// These types stand in for the library's, which lack nonces, send null for empty
// lists, and encode each button three times over.

type wireMessage struct {
	Content         string                 `json:"content"`
	Embeds          []interaction.Embed    `json:"embeds"`
	Components      []wireRow              `json:"components"`
	AllowedMentions wireMentions           `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags `json:"flags,omitempty"`
	Attachments     []wireAttachment       `json:"attachments,omitzero"`
	Nonce           string                 `json:"nonce,omitempty"`
	EnforceNonce    bool                   `json:"enforce_nonce,omitempty"`
}

// wireMentions lets nothing ping but the roles that it lists.
type wireMentions struct {
	Parse [0]string `json:"parse"`
	Roles []string  `json:"roles,omitempty"`
}

type wireRow struct {
	Type       discordgo.ComponentType `json:"type"`
	Components []wireComponent         `json:"components"`
}

// A wireComponent is a button or a select.
type wireComponent struct {
	Type        discordgo.ComponentType `json:"type"`
	Style       interaction.Style       `json:"style,omitempty"`
	Label       string                  `json:"label,omitempty"`
	CustomID    string                  `json:"custom_id"`
	Emoji       wireEmoji               `json:"emoji,omitzero"`
	Disabled    bool                    `json:"disabled,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Items       []wireItem              `json:"options,omitempty"`
}

// selectID is the custom_id of every select. The chosen item says what to do.
const selectID = "menu"

type wireItem struct {
	Label   string    `json:"label"`
	Value   string    `json:"value"`
	Emoji   wireEmoji `json:"emoji,omitzero"`
	Default bool      `json:"default,omitempty"`
}

type wireEmoji struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
}

type wireAttachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type wireCallback[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *T                                `json:"data,omitempty"`
}

// encodeMessage gives every part, empty or not, so that an edit clears what is gone.
func encodeMessage(m interaction.Message) wireMessage {
	wire := wireMessage{
		Content: m.Content, Embeds: append([]interaction.Embed{}, m.Embeds...),
		Components: make([]wireRow, len(m.Rows)), Attachments: []wireAttachment{},
	}
	for i, row := range m.Rows {
		wire.Components[i] = encodeButtons(row)
	}
	if m.Select != nil {
		wire.Components = append(wire.Components, encodeSelect(*m.Select))
	}
	if m.File != nil {
		wire.Attachments = []wireAttachment{{ID: "0", Filename: m.File.Name, Description: m.File.Description}}
	}
	return wire
}

func encodeButtons(row []interaction.Button) wireRow {
	buttons := make([]wireComponent, len(row))
	for i, b := range row {
		buttons[i] = wireComponent{
			Type: discordgo.ButtonComponent, Style: b.Style, Label: b.Label, CustomID: b.ID,
			Emoji: wireEmoji{ID: b.EmojiID, Name: b.Emoji}, Disabled: b.Disabled,
		}
	}
	return wireRow{discordgo.ActionsRowComponent, buttons}
}

func encodeSelect(s interaction.Select) wireRow {
	menu := wireComponent{Type: discordgo.SelectMenuComponent, CustomID: selectID, Placeholder: s.Placeholder}
	for _, item := range s.Items {
		menu.Items = append(menu.Items, wireItem{Label: item.Label, Value: item.ID, Emoji: wireEmoji{Name: item.Emoji}, Default: item.Chosen})
	}
	return wireRow{discordgo.ActionsRowComponent, []wireComponent{menu}}
}

// encodeNew is for a new message, which may be private and has no old file to clear.
func encodeNew(m interaction.Message) wireMessage {
	wire := encodeMessage(m)
	if m.Private {
		wire.Flags = discordgo.MessageFlagsEphemeral
	}
	if m.File == nil {
		wire.Attachments = nil
	}
	return wire
}

// MessageJSON returns a new message as it is sent, without its file's bytes.
func MessageJSON(m interaction.Message) []byte { return jsonPayload(encodeNew(m)).data }

// An encoding makes a message the body of one kind of request, all but its file.
type encoding func(interaction.Message) payload

func asFollowUp(m interaction.Message) payload { return jsonPayload(encodeNew(m)) }

func asEdit(m interaction.Message) payload { return jsonPayload(encodeMessage(m)) }

func asReply(m interaction.Message) payload {
	return callbackPayload(discordgo.InteractionResponseChannelMessageWithSource, new(encodeNew(m)))
}

func asUpdate(m interaction.Message) payload {
	return callbackPayload(discordgo.InteractionResponseUpdateMessage, new(encodeMessage(m)))
}

func asPost(nonce string) encoding {
	return func(m interaction.Message) payload {
		wire := encodeMessage(m)
		wire.Nonce, wire.EnforceNonce = nonce, true
		if m.Ping != 0 {
			wire.AllowedMentions.Roles = []string{strconv.FormatInt(int64(m.Ping), 10)}
		}
		return jsonPayload(wire)
	}
}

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

package discord

import (
	"bytes"
	"mime/multipart"
	"slices"
	"strconv"
	"sync"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/interaction"
)

// A wireMessage is the shape of every reply, edit and post. The library's types lack nonces and alt text.
type wireMessage struct {
	Content         string                           `json:"content"`
	Embeds          []interaction.Embed              `json:"embeds"`
	Components      []wireRow                        `json:"components"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`
	Attachments     []wireAttachment                 `json:"attachments,omitzero"`
	Nonce           string                           `json:"nonce,omitempty"`
	EnforceNonce    bool                             `json:"enforce_nonce,omitempty"`
}

// A wireRow holds buttons, or one menu.
type wireRow struct {
	Type       discordgo.ComponentType `json:"type"`
	Components any                     `json:"components"`
}

// A wireAttachment declares an upload. The library's type describes a file that
// Discord already has, and has no alt text.
type wireAttachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// encodeMessage gives every part, empty or not, so that an edit clears what is gone. It lets nothing but the message's own role ping.
func encodeMessage(m interaction.Message) wireMessage {
	wire := wireMessage{
		Content:         m.Content,
		Embeds:          append([]interaction.Embed{}, m.Embeds...),
		Components:      []wireRow{},
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
		Attachments:     []wireAttachment{},
	}
	if m.Ping != 0 { // An edit must allow the role too, or its mention would lose its highlight.
		wire.AllowedMentions.Roles = []string{strconv.FormatInt(int64(m.Ping), 10)}
	}
	for _, buttons := range m.Rows {
		wire.Components = append(wire.Components, wireRow{discordgo.ActionsRowComponent, buttons})
	}
	if m.Select != nil {
		wire.Components = append(wire.Components, wireRow{discordgo.ActionsRowComponent, []*interaction.Select{m.Select}})
	}
	if m.File != nil {
		wire.Attachments = []wireAttachment{{ID: "0", Filename: m.File.Name, Description: m.File.Description}}
	}
	return wire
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
	return callbackPayload(discordgo.InteractionResponseChannelMessageWithSource, encodeNew(m))
}

func asUpdate(m interaction.Message) payload {
	return callbackPayload(discordgo.InteractionResponseUpdateMessage, encodeMessage(m))
}

// asBlankUpdate changes nothing in the pressed message, but resets its menu. After any response other than an update,
// Discord leaves the choice selected, and choosing it again sends nothing. It ignores the message.
func asBlankUpdate(interaction.Message) payload {
	type blank struct {
		AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	}
	return callbackPayload(discordgo.InteractionResponseUpdateMessage, blank{encodeMessage(interaction.Message{}).AllowedMentions})
}

func asPost(nonce string) encoding {
	return func(m interaction.Message) payload {
		wire := encodeMessage(m)
		wire.Nonce, wire.EnforceNonce = nonce, true
		return jsonPayload(wire)
	}
}

// asDeferral acknowledges a command privately, and a button or a menu as an update. It ignores the message.
func asDeferral(req interaction.Request) encoding {
	if req.OnMenu {
		return asBlankUpdate
	}
	type flags struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	return func(interaction.Message) payload {
		if req.Kind == interaction.KindButton {
			return callbackPayload(discordgo.InteractionResponseDeferredMessageUpdate, nil)
		}
		return callbackPayload(discordgo.InteractionResponseDeferredChannelMessageWithSource, flags{discordgo.MessageFlagsEphemeral})
	}
}

// asChoices answers autocomplete. It ignores the message.
func asChoices(choices []*interaction.Choice) encoding {
	type list struct { // The library's type leaves out an empty list, which Discord requires.
		Choices []*interaction.Choice `json:"choices"`
	}
	return func(interaction.Message) payload {
		return callbackPayload(discordgo.InteractionApplicationCommandAutocompleteResult, list{append([]*interaction.Choice{}, choices...)})
	}
}

func callbackPayload(kind discordgo.InteractionResponseType, data any) payload {
	type callback struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data any                               `json:"data,omitempty"`
	}
	return jsonPayload(callback{kind, data})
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

// withFallback makes a request that carries a message and its file. If Discord refuses a message
// that has a plain form, it makes the request again with that form.
func (a *Application) withFallback(m interaction.Message, encode encoding, request func(payload) ([]byte, error)) ([]byte, error) {
	answer, err := request(attach(encode(m), m.File))
	switch {
	case m.Plain != nil && refusal(err).code == codeInvalidBody:
		a.assets.setEmojis(nil) // Use text until the emojis have been listed again.
	case m.Plain == nil || m.File == nil || !mayTakeAnother(err):
		return answer, err
	}
	plain := m.Plain()
	plain.Private = m.Private
	return request(attach(encode(plain), plain.File))
}

// fitsInline reports whether a message may be sent as the HTTP endpoint's answer. That answer cannot carry a
// file, and Discord does not report refusing it, so it must not need a fallback.
func fitsInline(m interaction.Message) bool {
	return m.File == nil && m.Plain == nil && !slices.ContainsFunc(m.Rows, func(row []interaction.Button) bool {
		return slices.ContainsFunc(row, func(b interaction.Button) bool { return b.Emoji != nil && b.Emoji.ID != "" })
	})
}

// An assetStore holds what this process last learnt of the application's assets.
type assetStore struct {
	mu      sync.RWMutex
	current interaction.Assets
}

func (s *assetStore) setEmojis(ids map[string]string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current.Emojis = ids
}

// setCommands ignores an empty list, which is the answer when commands are withdrawn from their old place.
func (s *assetStore) setCommands(commands []wireAsset) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(commands) > 0 {
		s.current.Commands = idsByName(commands)
	}
}

// A wireAsset is a command, an emoji or anything else that Discord gives an id.
type wireAsset struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func idsByName(assets []wireAsset) map[string]string {
	ids := make(map[string]string, len(assets))
	for _, asset := range assets {
		ids[asset.Name] = asset.ID
	}
	return ids
}

// Assets returns the ids of the commands last registered or listed, and those of the emojis last listed.
// It has no emojis if Classic lacked one, or if Discord has refused one since.
func (a *Application) Assets() interaction.Assets {
	a.assets.mu.RLock()
	defer a.assets.mu.RUnlock()
	return a.assets.current
}

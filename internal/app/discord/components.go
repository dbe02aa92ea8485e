package discord

import (
	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/interaction"
)

// selectID is the custom_id of every menu of buttons. The chosen item says what to do.
const selectID = "menu"

// A wireEmbed is the library's embed, with an image that has alt text.
type wireEmbed struct {
	discordgo.MessageEmbed
	Image interaction.Image `json:"image,omitzero"`
}

func encodeEmbed(e interaction.Embed) wireEmbed {
	embed := discordgo.MessageEmbed{Title: e.Title, Description: e.Description, Color: e.Color, Fields: encodeEach(e.Fields, encodeField)}
	if e.Footer.Text != "" {
		embed.Footer = &discordgo.MessageEmbedFooter{Text: e.Footer.Text}
	}
	return wireEmbed{embed, e.Image}
}

func encodeField(f interaction.Field) *discordgo.MessageEmbedField {
	return &discordgo.MessageEmbedField{Name: f.Name, Value: f.Value, Inline: f.Inline}
}

func encodeButtons(row []interaction.Button) discordgo.MessageComponent {
	return discordgo.ActionsRow{Components: encodeEach(row, encodeButton)}
}

func encodeButton(b interaction.Button) discordgo.MessageComponent {
	return discordgo.Button{
		CustomID: b.ID, Label: b.Label, Emoji: encodeEmoji(b.Emoji, b.EmojiID),
		Style: discordgo.ButtonStyle(b.Style), Disabled: b.Disabled,
	}
}

func encodeSelect(s interaction.Select) discordgo.MessageComponent {
	menu := discordgo.SelectMenu{CustomID: selectID, Placeholder: s.Placeholder, Options: encodeEach(s.Items, encodeItem)}
	if s.ID != "" {
		menu.CustomID, menu.MinValues, menu.MaxValues = s.ID, new(0), len(s.Items)
	}
	return discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}}
}

func encodeItem(item interaction.Item) discordgo.SelectMenuOption {
	return discordgo.SelectMenuOption{Value: item.ID, Label: item.Label, Emoji: encodeEmoji(item.Emoji, item.EmojiID), Default: item.Chosen}
}

func encodeEmoji(name, id string) *discordgo.ComponentEmoji {
	if name == "" && id == "" {
		return nil
	}
	return &discordgo.ComponentEmoji{Name: name, ID: id}
}

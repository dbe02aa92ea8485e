package interaction

import (
	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/game"
)

// A Message is one Discord message.
type Message struct {
	Content string
	Embeds  []Embed
	Rows    [][]Button
	Select  *Select // in a row of its own, under the buttons
	File    *File
	Private bool

	// Ping is the one role that it may mention. Only a daily post has one.
	Ping game.RoleID `json:",omitempty"`

	// Plain, if set, draws the same message without the application's emojis or a picture,
	// for when Discord refuses one of them. It has no effects.
	Plain func() Message `json:"-"`
}

// An Embed is a card under a message's content. It is sent as it stands. The library's own has no alt text for its image.
type Embed struct {
	Title       string  `json:"title,omitempty"`
	Description string  `json:"description,omitempty"`
	Color       int     `json:"color,omitempty"`
	Fields      []Field `json:"fields,omitempty"`
	Image       Image   `json:"image,omitzero"`
	Footer      Footer  `json:"footer,omitzero"`
}

// An Image shows the message's file in an embed.
type Image struct {
	URL         string `json:"url"`                   // "attachment://" and the file's name
	Description string `json:"description,omitempty"` // its alt text
}

// A Button is pressed to send its ID back. It is sent as it stands. The library's own takes several times as long to encode.
type Button struct {
	Type     buttonType `json:"type"`
	ID       string     `json:"custom_id"`
	Label    string     `json:"label"`
	Emoji    *Emoji     `json:"emoji,omitempty"`
	Style    Style      `json:"style"`
	Disabled bool       `json:"disabled,omitempty"`
}

// buttonType is written as Discord's number for a button.
type buttonType struct{}

func (buttonType) MarshalJSON() ([]byte, error) { return []byte("2"), nil }

type (
	// A Field is a headed part of an embed.
	Field = discordgo.MessageEmbedField
	// A Footer is the small print of an embed. Discord shows no markdown in it.
	Footer = discordgo.MessageEmbedFooter
	// An Emoji is a Unicode emoji, or with an ID one of the application's.
	Emoji = discordgo.ComponentEmoji
	// A Style is a button's colour.
	Style = discordgo.ButtonStyle
	// A Select is a menu. Using it arrives as a press of its CustomID, with the values of the items in [Request.Chosen].
	Select = discordgo.SelectMenu
	// An Item is one line of a [Select].
	Item = discordgo.SelectMenuOption
)

// ButtonMenu is the CustomID of a menu whose items stand for buttons. Choosing one arrives as a press of the item's value.
const ButtonMenu = "menu"

// The styles.
const (
	Blue  = discordgo.PrimaryButton
	Grey  = discordgo.SecondaryButton
	Green = discordgo.SuccessButton
	Red   = discordgo.DangerButton
)

// A File is an attachment.
type File struct {
	Name        string
	Data        []byte
	Description string // the alt text of a picture, in at most 1,024 characters
}

// Assets hold the ids that Discord gave to what the bot uploaded and registered.
// The maps are never changed, only replaced.
type Assets struct {
	Emojis   map[string]string // by name; nil until all that Classic needs are there
	Commands map[string]string // by top-level name, such as "clocks"
}

package interaction

import "clocksbot/internal/game"

// A Message is one Discord message.
type Message struct {
	Content string
	Embeds  []Embed
	Rows    [][]Button
	Select  *Select // in a row of its own, under the buttons
	File    *File
	Private bool

	// Ping is the one role that it pings, and only when it is posted to a channel: a reply or an edit pings nobody.
	Ping game.RoleID `json:",omitempty"`

	// Plain, if set, draws the same message without the application's emojis or a picture,
	// for when Discord refuses one of them. It has no effects.
	Plain func() Message `json:"-"`
}

// An Embed is a card under a message's content, tagged as Discord names its parts.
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

// A Field is a headed part of an embed.
type Field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// A Footer is the small print of an embed. Discord shows no markdown in it.
type Footer struct {
	Text string `json:"text"`
}

// A Button is pressed to send its ID back.
type Button struct {
	ID       string
	Label    string
	Emoji    string // a Unicode emoji, or the name of the one in EmojiID
	EmojiID  string // of one of the application's emojis
	Style    Style
	Disabled bool
}

// A Select is a menu. Without an ID it is a menu of buttons: choosing an item arrives as a press of the item's ID.
// With one, any number of items can be chosen. That arrives as a press of this ID, with the items in [Request.Chosen].
type Select struct {
	ID          string `json:",omitempty"`
	Placeholder string
	Items       []Item // at most 25
}

// An Item is one line of a [Select].
type Item struct {
	ID      string
	Label   string
	Emoji   string // as in [Button]
	EmojiID string `json:",omitempty"`
	Chosen  bool
}

// A Style is a button's colour, numbered as Discord numbers it.
type Style uint8

// The styles.
const (
	Blue Style = iota + 1
	Grey
	Green
	Red
)

// A File is an attachment.
type File struct {
	Name        string
	Data        []byte
	Description string // the alt text of a picture, in at most 1,024 characters
}

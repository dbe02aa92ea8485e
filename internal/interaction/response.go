package interaction

import (
	"context"

	"clocksbot/internal/live"
)

// A Response is an optional update of the pressed message, then new messages.
type Response struct {
	Update   *Message
	Messages []Message
	Choices  []Choice // for autocomplete

	// Receipt replaces the private placeholder when a public result comes late.
	Receipt string

	// Shows, unless it is zero, says what Update or else the first message shows,
	// so that it can be kept up to date.
	Shows live.Stamp

	// Deprecated: Newer is always nil. See Shows.
	Newer func(context.Context) (*Message, error)
	// Deprecated: Settled is always nil. See [Reporter].
	Settled func(context.Context, Delivery) error

	// Route and Outcome label the interaction in metrics.
	Route   string
	Outcome Outcome
}

// An Outcome is how handling a request went.
type Outcome string

// The outcomes.
const (
	OK      Outcome = "ok"
	Refused Outcome = "refused"
	Failed  Outcome = "error"
)

// Original stands for the message of an interaction's first response.
const Original = "@original"

// A Reporter is told what became of a response, once the transport is done with it.
// It is not told of a redelivered interaction that was answered before.
type Reporter func(context.Context, Request, Delivery)

// A Delivery is what became of a response's update, or else of its first message.
type Delivery struct {
	Shown     bool
	MessageID string     // edits it, together with the request's token
	Shows     live.Stamp // as the response said
}

// A Message is one Discord message. It never pings anyone.
type Message struct {
	Content string
	Embeds  []Embed
	Rows    [][]Button
	File    *File
	Private bool
}

// An Embed is a card under a message's content, tagged as Discord names its parts.
type Embed struct {
	Title       string  `json:"title,omitempty"`
	Description string  `json:"description,omitempty"`
	Color       int     `json:"color,omitempty"`
	Fields      []Field `json:"fields,omitempty"`
	Footer      Footer  `json:"footer,omitzero"`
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
	Emoji    string
	Style    Style
	Disabled bool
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
	Name string
	Data []byte
}

package interaction

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/live"
)

// A Response is an optional update of the pressed message, then new messages.
type Response struct {
	Update   *Message
	Messages []Message
	Choices  []*Choice // for autocomplete

	// Receipt is the text that replaces Discord's private "thinking" message when a
	// public reply comes too late to be the first response.
	Receipt string
	// Explain, if set, returns the private message that is sent in place of one that Discord refuses.
	Explain func(Obstacle) Message `json:"-"`

	// Shows, unless it is zero, names the game or race that Update or the first
	// message shows, so that the message can be kept up to date.
	Shows live.Stamp
	// ThenShows does the same for the message that follows an Update.
	ThenShows live.Stamp

	// Route and Outcome label the interaction in metrics.
	Route   string
	Outcome Outcome

	// Ranks, if set, holds the members whom the answer lists.
	Ranks *game.Members
}

// An Obstacle is why Discord refused a reply.
type Obstacle uint8

// The obstacles.
const (
	BotsFault   Obstacle = iota // The server's rules are not the cause.
	Moderation                  // The server's AutoMod, or its filter of links, blocked the reply.
	UploadLimit                 // The server takes no files.
)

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
	Newest    bool       // it is certain that no reply to another press on the same game overtook this one
	MessageID string     // with the request's token, this lets the bot edit the message
	Shows     live.Stamp // copied from the response
	ThenShows live.Stamp // copied from the response, if that message arrived
	ThenID    string     // of that message

	Ranks *game.Members // copied from the response
}

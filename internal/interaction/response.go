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

	// Ranks, if set, holds the members whom the answer lists.
	Ranks *game.Members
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

	Ranks *game.Members // the response's
}

package discord

import (
	_ "unsafe" // for go:linkname

	"github.com/bwmarrin/discordgo"
)

const interactionEvent = "INTERACTION_CREATE"

// typedEvents is the library's list of the events that it decodes into its own types,
// whether or not a handler wants them. It has no setting for that, and is pinned.
//
//go:linkname typedEvents github.com/bwmarrin/discordgo.registeredInterfaceProviders
var typedEvents map[string]discordgo.EventInterfaceProvider

// The library's decoding of interactions is never used, and would take over a third of
// the bot's time, all of it in the one read loop. It passes an unlisted event on raw.
func init() { delete(typedEvents, interactionEvent) }

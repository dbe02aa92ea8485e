// Package interaction is what handlers, views and transports share: a Request
// in, a Response out, the definitions of commands, and the ids of buttons.
package interaction

import (
	"context"

	"clocksbot/internal/game"
)

// A Handler answers every request, if only with an apology. It does not know
// whether the gateway, the HTTP endpoint or the console called it.
type Handler func(context.Context, Request) Response

// A Kind is a type of interaction.
type Kind uint8

// The kinds.
const (
	KindCommand Kind = iota // a slash command or the message menu
	KindButton
	KindAutocomplete
)

// A Request is one interaction.
type Request struct {
	ID    game.ID
	Token string // a secret: it edits the reply for 15 minutes
	Kind  Kind

	User        game.Person
	Permissions Permissions  // the user's, in this channel
	Guild       game.GuildID // zero in a direct message with the bot, and negative in a group DM
	Channel     game.ChannelID
	Here        Value // the same channel, with what the bot may do there; not known for a press on a game or a race
	Locale      string
	GuildLocale string

	// NotInstalled says that the server has not added the application, so the bot is
	// no member. The opposite proves nothing: a server may add the commands alone.
	// It is not known for a press on a game or a race, unless that posts another.
	NotInstalled bool
	// ShowsPictures says that a reply may have a picture attached. A terminal cannot show one.
	ShowsPictures bool

	Command string // with its subcommand, as "clocks solve"
	Options map[string]Value
	Focused string   // the option that autocomplete is asked about
	Texts   []string // of the message that the menu was used on: its content, then its embeds

	ButtonID  string
	Chosen    []string // the ids of the items that are chosen in a menu that takes several
	OnButtons []string // the ids of the buttons on the pressed message
	OnPrivate bool     // the button is on a private message
	OnMenu    bool     // it is a choice in a menu

	// Overloaded tells the handler to refuse at once, because too much work is in progress.
	Overloaded bool
}

// A Value is what a user gave for an option.
type Value struct {
	Text    string      // a string, or "true" or "false"
	User    game.Person // for a user option
	Channel game.ChannelID
	Role    game.RoleID

	// BotLacks holds the permissions that the daily post needs in Channel and the bot is known to lack.
	BotLacks Permissions
	// BotLacksThreads is set if the bot is known to lack the permission to open threads there.
	BotLacksThreads    bool
	IsThread, IsLocked bool // whether Channel is a thread, and a locked one
	BotPingsAnyRole    bool // the bot may mention every role in Channel
	IsUnmentionable    bool // Role does not let everybody mention it
}

// Text returns an option's text, or "" if it was not given.
func (r Request) Text(option string) string { return r.Options[option].Text }

// Flag reports whether a boolean option was given as true.
func (r Request) Flag(option string) bool { return r.Text(option) == "true" }

// PublicLocale is the language for a reply that the whole channel sees. A server
// in en-US may merely have kept Discord's default, so the asker's language wins.
func (r Request) PublicLocale() string {
	if r.GuildLocale == "" || r.GuildLocale == "en-US" {
		return r.Locale
	}
	return r.GuildLocale
}

// Permissions is a set of Discord's permission bits.
type Permissions uint64

// The permissions that matter here.
const (
	Administrator   Permissions = 1 << 3
	ManageServer    Permissions = 1 << 5
	ViewChannel     Permissions = 1 << 10
	SendMessages    Permissions = 1 << 11
	ManageMessages  Permissions = 1 << 13
	EmbedLinks      Permissions = 1 << 14
	AttachFiles     Permissions = 1 << 15
	ReadHistory     Permissions = 1 << 16
	ManageRoles     Permissions = 1 << 28
	CreateThreads   Permissions = 1 << 35
	SendInThreads   Permissions = 1 << 38
	UseExternalApps Permissions = 1 << 50

	// PostingPermissions are what the daily post needs. Replies need none.
	PostingPermissions = ViewChannel | SendMessages | EmbedLinks
	// ThreadPermissions are what it needs in a thread.
	ThreadPermissions = ViewChannel | SendInThreads | EmbedLinks
	// InvitePermissions are what the invite link asks for.
	InvitePermissions = PostingPermissions | SendInThreads | AttachFiles | ReadHistory
)

// Lacks returns those of the wanted permissions that p does not grant.
func (p Permissions) Lacks(wanted Permissions) Permissions {
	if p&Administrator != 0 {
		return 0
	}
	return wanted &^ p
}

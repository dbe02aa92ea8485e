package interaction

import (
	"errors"
	"fmt"

	"clocksbot/internal/game"
)

// The ways in which a request is refused before any rule sees it.
var (
	ErrUnknown      = errors.New("unknown command or button")
	ErrBadChoice    = errors.New("not one of the option's choices")
	ErrMissing      = errors.New("a required option is missing")
	ErrTooLong      = errors.New("the text is too long")
	ErrNeedsServer  = errors.New("the command needs a server or a group DM")
	ErrNeedsZone    = errors.New("a reminder needs a time zone")
	ErrServerOnly   = errors.New("the command is for a server's admins")
	ErrNeedsAdmin   = errors.New("the command needs Manage Server")
	ErrTooFast      = errors.New("too many interactions from one player")
	ErrOverloaded   = errors.New("too much work in flight")
	ErrOutOfRange   = errors.New("not a number within the option's range")
	ErrBothKeypads  = errors.New("both keys and a variant were given")
	ErrNoPeriod     = errors.New("the view has no previous period")
	ErrNestedThread = errors.New("a thread cannot hold a thread")
	ErrLockedThread = errors.New("the thread is locked")
	ErrBothBoards   = errors.New("both a board and a difficulty were given")
)

// A PermissionError refuses a channel that the bot cannot post in.
type PermissionError struct {
	Channel game.ChannelID
	Lacks   Permissions
}

func (e *PermissionError) Error() string {
	return fmt.Sprintf("the bot lacks permissions %#x in channel %d", e.Lacks, e.Channel)
}

// A NoMemberError refuses what needs the bot to be a member of the server.
type NoMemberError struct {
	InviteURL string
}

func (*NoMemberError) Error() string { return "the bot is no member of the server" }

package news

import "errors"

// A Trouble is the reason why an edit, a thread or a role failed. The values are stored.
type Trouble string

// The troubles.
const (
	None    Trouble = ""
	Passing Trouble = "passing" // trying again may help
	Denied  Trouble = "denied"  // the bot lacks a permission
	Gone    Trouble = "gone"    // the post or the role was deleted
	Refused Trouble = "refused" // for any other reason

	Left       Trouble = "left"        // the player is no longer in the server
	Powerful   Trouble = "powerful"    // the role has moderation powers
	Managed    Trouble = "managed"     // the role belongs to an integration
	AboveBot   Trouble = "above_bot"   // the role is not below the bot's highest
	AboveAsker Trouble = "above_asker" // the asker could not give the role themselves
)

func (t Trouble) Error() string { return string(t) }

// TroubleIn returns the trouble that an error names. An error that names none is taken to be passing.
func TroubleIn(err error) Trouble {
	if trouble, named := errors.AsType[Trouble](err); named || err == nil {
		return trouble
	}
	return Passing
}

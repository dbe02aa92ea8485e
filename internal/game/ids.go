package game

import "time"

type (
	// An ID is the id of a Discord interaction. A game or race takes the id of
	// the interaction that began it, so a redelivery cannot begin a second.
	ID int64
	// A UserID is a Discord user. Zero is somebody who deleted their data.
	UserID int64
	// A GuildID is a Discord server. Zero is a direct message with the bot; see also [GroupDM].
	GuildID int64
	// A ChannelID is a Discord channel.
	ChannelID int64
	// A RoleID is a role in a server. That of @everyone is the server's own id.
	RoleID int64
)

// A Person is a user with the name they go by in one server.
type Person struct {
	ID   UserID
	Name string
}

// nth returns the id of the nth game that one interaction begins, counted from zero. All but the
// first are negative, so they cannot clash with the id of any interaction.
func (id ID) nth(n int) ID {
	if n == 0 {
		return id
	}
	return -ID(scramble(scramble(uint64(id))+uint64(n))>>2) - 1
}

// Time returns when Discord made the id, by its own clock.
func (id ID) Time() time.Time { return time.UnixMilli(int64(id>>serialBits) + idEpoch).UTC() }

// IDAt returns the first id that Discord could make at a time.
func IDAt(t time.Time) ID { return ID(t.UnixMilli()-idEpoch) << serialBits }

// A Discord id holds the milliseconds since 2015 in its high bits, and a serial number in its low bits.
const (
	idEpoch    = 1420070400000
	serialBits = 22
)

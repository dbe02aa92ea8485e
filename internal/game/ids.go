package game

import (
	"strings"
	"time"
	"unicode"
)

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

// GroupDM returns the id under which a group DM, or a DM between two people, has
// co-op, races and leaderboards. It is negative, so that no server has it.
func GroupDM(channel ChannelID) GuildID { return -GuildID(channel) }

// IsServer reports whether Discord knows the id: it is neither a DM nor a group DM.
func (id GuildID) IsServer() bool { return id > 0 }

// Members are some of the players of one server.
type Members struct {
	Guild   GuildID
	Players []UserID
}

// Add adds the entries' players.
func (m *Members) Add(entries []Entry) {
	for _, e := range entries {
		m.Players = append(m.Players, e.ID)
	}
}

// IsBlank reports whether a name shows nothing by itself: it holds only spaces,
// control and format characters, fillers, and marks with nothing to sit on.
func IsBlank(name string) bool { return !strings.ContainsFunc(name, isVisible) }

func isVisible(r rune) bool {
	const brailleBlank, nullNotehead = '\u2800', '\U0001D159'
	return r != brailleBlank && r != nullNotehead &&
		!unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}

package chat

import (
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io"
	"strings"

	"clocksbot/internal/game"
)

// Admin is the name of the first player, who is the only one with any permission.
const Admin = "admin"

// A Place is where a player is, named by the word that follows "in".
type Place string

// The places.
const (
	InServer Place = "server"
	InGroup  Place = "group"
	InDM     Place = "dm" // each player's own
)

// Places lists them.
func Places() []Place { return []Place{InServer, InGroup, InDM} }

var arrivals = map[Place]string{InServer: "console.in_server", InGroup: "console.in_group", InDM: "console.in_dm"}

// The ids are far below any that Discord gives out. A player's DM channel has the player's own id.
const (
	guild         game.GuildID   = 1
	serverChannel game.ChannelID = 1
	groupChannel  game.ChannelID = 2
)

// A Seat is who somebody is playing as, where, and in which language.
type Seat struct {
	Player game.Person
	Place  Place
	Locale string
}

func (s Seat) ids() (game.GuildID, game.ChannelID) {
	switch s.Place {
	case InGroup:
		return game.GroupDM(groupChannel), groupChannel
	case InDM:
		return 0, game.ChannelID(s.Player.ID)
	default:
		return guild, serverChannel
	}
}

// PlayerNamed gives a name the same id every time. Like Discord, it keeps 32 characters of the name.
func PlayerNamed(name string) game.Person {
	name = fmt.Sprintf("%.32s", strings.ToValidUTF8(strings.ReplaceAll(name, "\x00", ""), ""))
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, strings.ToLower(name))
	return game.Person{ID: game.UserID(hash.Sum64()>>1 | 1), Name: name}
}

// roleNamed gives a name an id. As in Discord, the id of @everyone is the server's.
func roleNamed(name string) game.RoleID {
	if name = strings.ToLower(strings.TrimPrefix(name, "@")); name == "everyone" {
		return game.RoleID(guild)
	}
	return game.RoleID(crc32.ChecksumIEEE([]byte(name))) + 2
}

package console

import "clocksbot/internal/game"

// A place is where the player types, by the word that follows "in".
type place string

const (
	inServer place = "server"
	inGroup  place = "group"
	inDM     place = "dm"

	groupChannel game.ChannelID = 2
)

var arrivals = map[place]string{inServer: "console.in_server", inGroup: "console.in_group", inDM: "console.in_dm"}

// where returns the ids of the present place. Each player has a DM of their own.
func (c *Console) where() (game.GuildID, game.ChannelID) {
	switch c.place {
	case inGroup:
		return game.GroupDM(groupChannel), groupChannel
	case inDM:
		return 0, game.ChannelID(c.player.ID)
	default:
		return guild, channel
	}
}

// arrive follows a change of player or place.
func (c *Console) arrive() {
	c.screen.mu.Lock()
	_, c.screen.channel = c.where()
	c.screen.mu.Unlock()
	c.screen.showFocus(c.player.ID)
}

package game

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

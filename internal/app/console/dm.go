package console

import (
	"context"
	"hash/crc32"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// SendDM shows a direct message. Its channel has the player's id.
func (c *Console) SendDM(_ context.Context, user game.UserID, _ string, message interaction.Message) (game.ChannelID, game.PostOutcome, error) {
	c.showDM(user, message)
	return game.ChannelID(user), game.Delivered, nil
}

// showDM prints a message if its player is at the terminal. Otherwise they find it when they come back.
func (c *Console) showDM(user game.UserID, message interaction.Message) {
	s := c.screen
	s.mu.Lock()
	defer s.mu.Unlock()
	message.Private = true
	s.keep(user, "", message)
	if user == c.player.ID {
		s.leavePrompt()
		s.print(message)
	}
}

// role gives a name an id. As in Discord, that of @everyone is the server's.
func role(name string) game.RoleID {
	if name = strings.ToLower(strings.TrimPrefix(name, "@")); name == "everyone" {
		return game.RoleID(guild)
	}
	return game.RoleID(crc32.ChecksumIEEE([]byte(name))) + 2
}

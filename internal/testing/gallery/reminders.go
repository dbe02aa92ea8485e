package main

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func reminders(s *stage) {
	s.save("reminder-settings", reply, s.run("clocks settings", "remind:20:00"))
	s.save("reminder-stopped", reply, s.press(s.save("reminder-first", reply, s.posted), "unremind"))
	s.save("reminder-preview", reply, s.run("clocks-admin preview"))
}

func (s *stage) sendDM(_ context.Context, _ game.UserID, _ string, m interaction.Message) (game.ChannelID, error) {
	s.posted = m
	return 2, nil
}

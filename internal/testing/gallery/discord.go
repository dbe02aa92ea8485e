package main

import (
	"context"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// Post keeps the message. With the methods below it makes the stage a [schedule.Discord].
func (s *stage) Post(_ context.Context, _ game.ChannelID, _ string, m interaction.Message) (game.ID, error) {
	s.posted = m
	return 1, nil
}

func (s *stage) EditPost(_ context.Context, _ game.ChannelID, _ game.ID, m interaction.Message) error {
	s.posted = m
	return nil
}

func (s *stage) OpenThread(context.Context, game.ChannelID, game.ID, string) error {
	return &news.Failure{Cause: news.Denied}
}

func (s *stage) Edit(_ context.Context, _, _ string, _ interaction.Message) (again bool, err error) {
	return false, nil
}

func (s *stage) Servers(context.Context) ([]game.GuildID, error) { return []game.GuildID{1}, nil }

func (s *stage) FindPost(context.Context, game.ChannelID, time.Time) (id game.ID, certain bool, err error) {
	return 0, true, nil
}

func (s *stage) CheckRole(context.Context, game.GuildID, game.RoleID, game.UserID) error { return nil }

func (s *stage) GiveRole(context.Context, news.Grant, string) error {
	return &news.Failure{Cause: news.TwoFactor}
}

func (s *stage) TakeRole(context.Context, news.Grant, string) error { return nil }

func (s *stage) InServer(context.Context, game.GuildID) (bool, error) { return true, nil }

func (s *stage) HasLeft(context.Context, game.GuildID, game.UserID) (bool, error) { return false, nil }

package schedule

import (
	"context"
	"crypto/rand"
	"time"

	"clocksbot/internal/game"
)

const (
	day       = 24 * time.Hour
	retention = 30 * day
)

// Purge deletes idle unranked games, and servers that the bot has left. It runs
// once a day among all processes, or an hour after a failure.
func (s *Scheduler) Purge(ctx context.Context) error {
	now, run := s.Now(), rand.Text() // A holder of its own, or this process could renew.
	if held, err := s.Store.Lease(ctx, "retention", run, now, now.Add(time.Hour)); err != nil || !held {
		return err
	}
	if err := s.Store.PurgeGames(ctx, now.Add(-retention)); err != nil {
		return err
	}
	if err := s.markServersLeft(ctx, now); err != nil {
		return err
	}
	if err := s.Store.PurgeServers(ctx, now.Add(-retention)); err != nil {
		return err
	}
	_, err := s.Store.Lease(ctx, "retention", run, now, now.Add(day))
	return err
}

// markServersLeft asks Discord, because the HTTP endpoint hears nothing of being removed.
// A group DM is never listed, so it lasts only as long as it is used.
func (s *Scheduler) markServersLeft(ctx context.Context, now time.Time) error {
	stored, err := s.Store.Servers(ctx)
	if err != nil || len(stored) == 0 {
		return err
	}
	present, err := s.Messenger.Servers(ctx)
	if err != nil {
		return err
	}
	absent := map[game.GuildID]bool{}
	for _, id := range stored {
		absent[id] = true
	}
	for _, id := range present {
		delete(absent, id)
	}
	return s.Store.MarkLeft(ctx, absent, now)
}

package schedule

import (
	"context"
	"crypto/rand"
	"time"
)

const (
	day       = 24 * time.Hour
	retention = 30 * day
)

// Purge deletes idle unranked games, and servers that the bot has left. It runs once a day among
// all processes, or an hour after a failure. It does nothing while the clock may be wrong.
func (s *Scheduler) Purge(ctx context.Context) error {
	now, err := s.CheckedNow(ctx)
	if err != nil {
		return err
	}
	run := rand.Text() // With a new holder each time, not even this process can renew the lease.
	if held, err := s.Store.Lease(ctx, "retention", run, now, now.Add(time.Hour)); !held {
		return err
	}
	if err := s.Store.PurgeGames(ctx, now.Add(-retention)); err != nil {
		return err
	}
	// The HTTP endpoint is not told when the bot is removed, so the bot asks. Discord never lists a group DM, so its data is kept only while it is used.
	present, err := s.Discord.Servers(ctx)
	if err != nil {
		return err
	}
	if err := s.Store.MarkLeft(ctx, present, now); err != nil {
		return err
	}
	if err := s.Store.PurgeServers(ctx, now.Add(-retention)); err != nil {
		return err
	}
	_, err = s.Store.Lease(ctx, "retention", run, now, now.Add(day))
	return err
}

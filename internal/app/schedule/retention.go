package schedule

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"clocksbot/internal/game"
)

const (
	day       = 24 * time.Hour
	retention = 30 * day

	// doubtedDays is for how many daily runs the clock must have been wrong before retention believes it.
	doubtedDays = 7
)

// Purge deletes idle unranked games, and servers that the bot has left. It runs
// once a day among all processes, or an hour after a failure.
//
// A clock that is ahead makes everything look old, so Purge also goes by what the clock
// said at its runs of the last week. Until it has run on that many days, it deletes nothing.
func (s *Scheduler) Purge(ctx context.Context) error {
	now, run := s.Now(), rand.Text() // Use a new holder id each time, so that this process cannot renew the lease and the job runs only once a day.
	if held, err := s.Store.Lease(ctx, "retention", run, now, now.Add(time.Hour)); err != nil || !held {
		return err
	}
	readings, err := s.Store.NoteRetentionRun(ctx, now, day, doubtedDays+1)
	if err != nil {
		return err
	}
	idleSince := purgeLimit(readings, now)
	if err := s.Store.PurgeGames(ctx, idleSince); err != nil {
		return err
	}
	// Use the latest reading of the clock. One that is behind would make a server seem to have been left earlier.
	if err := s.markServersLeft(ctx, slices.MaxFunc(readings, time.Time.Compare)); err != nil {
		return err
	}
	if err := s.Store.PurgeServers(ctx, idleSince); err != nil {
		return err
	}
	_, err = s.Store.Lease(ctx, "retention", run, now, now.Add(day))
	return err
}

// purgeLimit returns the time since which data must have been idle to be deleted.
// With too few readings it returns the zero time, which spares everything.
func purgeLimit(readings []time.Time, now time.Time) time.Time {
	if len(readings) <= doubtedDays {
		return time.Time{}
	}
	if believed := slices.MinFunc(readings, time.Time.Compare).Add(doubtedDays * day); believed.Before(now) {
		now = believed
	}
	return now.Add(-retention)
}

// markServersLeft asks Discord which servers the bot is in, because the HTTP endpoint is not told when the bot is
// removed. Discord never lists a group DM, so its data is kept only while it is used.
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

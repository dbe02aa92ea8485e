// Package schedule does the timed work: daily posts, champions, reminders, edits of live messages, emoji uploads and deleting
// old data. The store records what is due. A process takes a job with a lease or a claim, which is a note in the store that
// expires. So any number of processes may run a Scheduler, and any of them may die.
package schedule

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/internal/news"
	"clocksbot/internal/safe"
	"clocksbot/render"
	"clocksbot/store"
)

// A Messenger reaches players outside an interaction: through Discord, or on the console.
type Messenger interface {
	// Post sends a message to a channel, and returns its id. A repeat of the nonce must not post again.
	Post(ctx context.Context, channel game.ChannelID, nonce string, message interaction.Message) (game.ID, game.PostOutcome, error)
	// EditPost replaces a message that Post sent. It fails with a [news.Trouble] if trying again would not help.
	EditPost(ctx context.Context, channel game.ChannelID, id game.ID, message interaction.Message) error
	// OpenThread opens a thread on such a message, and fails in the same way.
	OpenThread(ctx context.Context, channel game.ChannelID, id game.ID, name string) error
	// Edit replaces a message. When it fails, again says whether to try later.
	Edit(ctx context.Context, token, messageID string, message interaction.Message) (again bool, err error)
	// Servers lists every server that the bot is in, or fails.
	Servers(ctx context.Context) ([]game.GuildID, error)
}

// Config is what a Scheduler works with.
type Config struct {
	Store     *store.Store
	Catalog   *render.Catalog
	Messenger Messenger
	Emojis    EmojiHost  // nil where there are none to upload
	Roster    Roster     // nil where nobody can leave
	History   History    // nil where a post always arrives
	Roles     news.Roles // nil where there are none
	Redraw    func(context.Context, live.Stamp) (interaction.Message, live.Stamp, error)
	Log       *slog.Logger
	Now       func() time.Time
	Sleep     func(time.Duration) // paces the daily posts and the uploads
	InFlight  int                 // how many posts, or edits, may be under way at once
}

// A Scheduler has a method for each job, which does what is due and returns.
type Scheduler struct {
	Config
	name   string // identifies this process when it takes a lease
	emojis emojiTimes
	outage outage

	// dmOutage is separate, so that failing reminders cannot delay the posts.
	dmOutage outage
}

// New returns a Scheduler.
func New(config Config) *Scheduler { return &Scheduler{Config: config, name: rand.Text()} }

// Run repeats each job until ctx ends, and then waits for the work under way.
func (s *Scheduler) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.repeat(ctx, "daily posts and reminders", time.Second, s.SendDue) })
	jobs.Go(func() { s.repeat(ctx, "edits and threads of daily posts", followUpEvery, s.FollowUp) })
	jobs.Go(func() { s.repeat(ctx, "champion roles", time.Second, s.AwardRoles) })
	jobs.Go(func() { s.repeat(ctx, "live messages", live.Rest/5, s.Refresh) })
	jobs.Go(func() { s.repeat(ctx, "retention", 10*time.Minute, s.Purge) })
	jobs.Go(func() { s.repeat(ctx, "emojis", time.Second, s.SyncEmojis) })
	jobs.Go(func() { s.repeat(ctx, "members", time.Second, s.CheckMembers) })
	jobs.Wait()
}

// repeat survives a panic in its job. It logs only the first of a run of failures, so that an outage does not flood the log.
func (s *Scheduler) repeat(ctx context.Context, name string, every time.Duration, job func(context.Context) error) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for failing := false; ctx.Err() == nil; {
		err := safe.Do(func() error { return job(ctx) })
		if err != nil && !failing && ctx.Err() == nil {
			s.Log.Error("timed work failed", "job", name, "error", err)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

// Package schedule does the timed work. [Scheduler.Mend] keeps posts, threads, roles and reminders as they should be.
// Other jobs edit live messages, upload emojis and delete old data. The store says what is due and who is doing it,
// so any number of processes may run a Scheduler, and any of them may die.
package schedule

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/live"
	"clocksbot/internal/news"
	"clocksbot/internal/safe"
	"clocksbot/render"
	"clocksbot/store"
)

// Discord is what timed work asks of Discord, or of the chat that stands in for it.
// Each method makes one attempt, and all but Edit and Servers fail with a [news.Failure].
type Discord interface {
	// Post sends a message to a channel, and returns its id. For a few minutes, a repeat of the nonce does not post again.
	Post(ctx context.Context, channel game.ChannelID, nonce string, message interaction.Message) (game.ID, error)
	// FindPost returns the id of a message that Post has sent since a time, or zero. certain is false if the bot could not look.
	FindPost(ctx context.Context, channel game.ChannelID, since time.Time) (id game.ID, certain bool, err error)
	EditPost(ctx context.Context, channel game.ChannelID, id game.ID, message interaction.Message) error
	// OpenThread succeeds if the message has a thread already.
	OpenThread(ctx context.Context, channel game.ChannelID, id game.ID, name string) error

	// CheckRole fails unless the role is harmless and the bot may give it. If asker is not zero, they must be allowed to give it too.
	CheckRole(ctx context.Context, guild game.GuildID, role game.RoleID, asker game.UserID) error
	GiveRole(ctx context.Context, grant news.Grant, reason string) error
	// TakeRole succeeds if the player has left or the role was deleted.
	TakeRole(ctx context.Context, grant news.Grant, reason string) error

	// InServer reports whether the bot is in a server, and HasLeft whether a user has certainly left one.
	InServer(ctx context.Context, guild game.GuildID) (bool, error)
	HasLeft(ctx context.Context, guild game.GuildID, user game.UserID) (bool, error)
	// Servers lists every server that the bot is in, or fails.
	Servers(ctx context.Context) ([]game.GuildID, error)

	// Edit replaces the reply to an interaction. When it fails, again says whether to try later.
	Edit(ctx context.Context, token, messageID string, message interaction.Message) (again bool, err error)
}

// Config is what a Scheduler works with.
type Config struct {
	Store   *store.Store
	Catalog *render.Catalog
	Discord Discord
	Emojis  EmojiHost // nil where there are none to upload
	Redraw  func(context.Context, live.Stamp) (interaction.Message, live.Stamp, error)
	Log     *slog.Logger
	// CheckedNow returns the time, and fails if the machine's clock is not known to be right. Even then it returns its best guess.
	CheckedNow func(context.Context) (time.Time, error)
	// Now and Sleep only pace requests.
	Now      func() time.Time
	Sleep    func(time.Duration)
	InFlight int // how many duties, or edits, may be under way at once
}

// A Scheduler has a method for each job, which does what is due and returns.
type Scheduler struct {
	Config
	name               string // identifies this process when it takes a lease
	started            time.Time
	emojis             emojiTimes
	requests, refusals *rate.Limiter
	outages            map[news.Task]outage
}

// New returns a Scheduler.
func New(config Config) *Scheduler {
	return &Scheduler{
		Config:   config,
		name:     rand.Text(),
		started:  config.Now(),
		requests: rate.NewLimiter(requestsPerSecond, mostRequestsInACall),
		refusals: rate.NewLimiter(refusalsPerSecond, requestsPerSecond),
		outages:  map[news.Task]outage{},
	}
}

// Run repeats each job until ctx ends, and then waits for the work under way.
func (s *Scheduler) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	jobs.Go(func() { s.repeat(ctx, "posts, roles and reminders", time.Second, s.Mend) })
	jobs.Go(func() { s.repeat(ctx, "live messages", live.Rest/5, s.Refresh) })
	jobs.Go(func() { s.repeat(ctx, "retention", 10*time.Minute, s.Purge) })
	jobs.Go(func() { s.repeat(ctx, "emojis", time.Second, s.SyncEmojis) })
	jobs.Wait()
}

// repeat survives a panic in its job. It logs only the first of a run of failures, so that an outage does not flood the log.
func (s *Scheduler) repeat(ctx context.Context, name string, every time.Duration, job func(context.Context) error) {
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for failing := false; ctx.Err() == nil; {
		err := safe.Do(func() error { return job(ctx) })
		if errors.Is(err, news.ErrWrongClock) { // The check of the clock logs that itself.
			err = nil
		}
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

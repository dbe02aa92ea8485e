package schedule

import (
	"context"
	"strconv"
	"sync"
	"time"

	"clocksbot/internal/dailypost"
	"clocksbot/internal/game"
)

const (
	// postGap makes 42 posts a second: under Discord's 50, and 2,000 in 48 s.
	postGap = 24 * time.Millisecond
	// postsPerLease take about a second.
	postsPerLease = 40
	// postLease makes one process send all posts, since the rate limit is the bot's.
	postLease = 4 * time.Second
)

// SendPosts sends the daily posts that are due. When ctx ends it claims no more,
// but sees those under way through.
func (s *Scheduler) SendPosts(ctx context.Context) error {
	var sending sync.WaitGroup
	defer sending.Wait()
	slots := make(chan struct{}, s.InFlight)
	var lastSent time.Time
	for {
		due, err := s.Store.DueServers(ctx, s.Now(), postsPerLease)
		if err != nil || len(due) == 0 {
			return err
		}
		if held, err := s.Store.Lease(ctx, "posts", s.name, s.Now(), s.Now().Add(postLease)); err != nil || !held {
			return err
		}
		for _, id := range due {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			slots <- struct{}{}
			if !s.outage.admits(&sending, s.Now) {
				return nil
			}
			lastSent = s.keepGap(lastSent)
			server, claimed, err := s.claimPost(ctx, id)
			if err != nil {
				return err
			}
			sending.Go(func() {
				defer func() { <-slots }()
				if claimed {
					s.sendPost(context.WithoutCancel(ctx), server)
				}
			})
		}
	}
}

// keepGap waits until the next message may follow the last, and returns that time.
func (s *Scheduler) keepGap(lastSent time.Time) time.Time {
	if wait := lastSent.Add(postGap).Sub(s.Now()); wait > 0 {
		s.Sleep(min(wait, postGap))
	}
	return s.Now()
}

func (s *Scheduler) claimPost(ctx context.Context, id game.GuildID) (server game.Server, claimed bool, err error) {
	server, err = s.Store.UpdateServer(context.WithoutCancel(ctx), id, func(server game.Server) game.Server {
		server, claimed = server.ClaimPost(s.Now())
		return server
	})
	return server, claimed, err
}

func (s *Scheduler) sendPost(ctx context.Context, server game.Server) {
	attempt, cancel := context.WithTimeout(ctx, game.PostTimeout)
	defer cancel()
	day, outcome := server.Post.Claimed, game.Unsent
	message, named, err := dailypost.Compose(attempt, s.Store, s.Catalog.In(server.Post.Locale), server, day, s.Now())
	if err == nil {
		nonce := strconv.FormatInt(int64(server.ID), 36) + "-" + strconv.Itoa(int(day))
		outcome, err = s.Messenger.Post(attempt, server.Post.Channel, nonce, message)
		s.outage.note(outcome, s.Now())
	}
	if err != nil {
		s.Log.Warn("daily post failed", "server", server.ID, "outcome", outcome, "error", err)
	}
	_, err = s.Store.UpdateServer(ctx, server.ID, func(server game.Server) game.Server { return server.SettlePost(day, outcome, s.Now()) })
	if err != nil { // The claim lapses, and the post is tried again under the same nonce.
		s.Log.Error("daily post not recorded", "server", server.ID, "error", err)
	}
	if outcome == game.Delivered && s.Roster != nil {
		if err := s.Store.MembersShown(ctx, named, s.Now()); err != nil {
			s.Log.Warn("member checks not queued", "server", server.ID, "error", err)
		}
	}
}

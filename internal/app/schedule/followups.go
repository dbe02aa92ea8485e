package schedule

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"clocksbot/internal/dailypost"
	"clocksbot/internal/game"
	"clocksbot/internal/news"
)

// followUpEvery is how often the bot looks for posts whose count is behind.
const followUpEvery = 5 * time.Second

// FollowUp opens the threads that posts are owed, and edits the posts whose count of today is behind.
// It shares the pace and the lease of the daily posts. It stops as soon as a post or a reminder is due, or Discord fails to answer.
func (s *Scheduler) FollowUp(ctx context.Context) error {
	due, err := s.Store.DueFollowUps(ctx, s.Now())
	queue := s.newQueue()
	defer queue.sending.Wait()
	var unanswered atomic.Bool
	for batch := range slices.Chunk(due, postsPerLease) {
		if _, held, err := queue.lease(ctx); err != nil || !held {
			return err
		}
		for _, id := range batch {
			queue.reserve()
			queue.keepGap(game.Doubt{})
			if busy, err := s.lettersAreDue(ctx); err != nil || busy || unanswered.Load() {
				return err
			}
			queue.send(func() {
				if s.followUp(context.WithoutCancel(ctx), id) == news.Passing {
					unanswered.Store(true)
				}
			})
		}
	}
	return err
}

func (s *Scheduler) lettersAreDue(ctx context.Context) (bool, error) {
	posts, err := s.Store.DueServers(ctx, s.Now(), 1)
	if err != nil || len(posts) > 0 {
		return true, err
	}
	reminders, err := s.Store.DueReminders(ctx, s.Now(), 1)
	return len(reminders) > 0, err
}

// followUp makes one request about a server's latest post. If its outcome is not saved, the claim lapses and it is made again.
func (s *Scheduler) followUp(ctx context.Context, id game.GuildID) news.Trouble {
	var claimed bool
	server, err := s.Store.UpdateNews(ctx, id, func(server news.Server) news.Server {
		server, claimed = server.ClaimFollowUp(s.Now())
		return server
	})
	switch {
	case err != nil:
	case !claimed:
		return news.None
	case server.Sent.ThreadOwed:
		err = s.openThread(ctx, server)
	default:
		err = s.editCount(ctx, server)
	}
	if err != nil {
		s.Log.Warn("daily post not followed up", "server", id, "error", err)
	}
	return news.TroubleIn(err)
}

func (s *Scheduler) openThread(ctx context.Context, server news.Server) error {
	sent := server.Sent
	failure := s.Messenger.OpenThread(ctx, sent.Channel, sent.Message, s.Catalog.In(server.Post.Locale).ThreadName(sent.Day))
	_, err := s.Store.UpdateNews(ctx, server.ID, func(server news.Server) news.Server {
		return server.ThreadOpened(sent.Message, news.TroubleIn(failure))
	})
	return errors.Join(failure, err)
}

// editCount composes the whole post again, so that a player who has been hidden or deleted since drops out of it.
func (s *Scheduler) editCount(ctx context.Context, server news.Server) error {
	sent := server.Sent
	post, err := dailypost.Compose(ctx, s.Store, server, sent.Day)
	if err != nil {
		return err
	}
	failure := s.Messenger.EditPost(ctx, sent.Channel, sent.Message, s.Catalog.In(server.Post.Locale).News(post))
	_, err = s.Store.UpdateNews(ctx, server.ID, func(server news.Server) news.Server {
		return server.Edited(sent.Message, post.Revision(), news.TroubleIn(failure), s.Now())
	})
	return errors.Join(failure, err)
}

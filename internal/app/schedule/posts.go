package schedule

import (
	"context"
	"strconv"

	"clocksbot/internal/dailypost"
	"clocksbot/internal/game"
	"clocksbot/internal/news"
)

// SendPosts sends the daily posts that are due. When ctx ends it starts no more, but finishes those under way.
func (s *Scheduler) SendPosts(ctx context.Context) error {
	queue := s.newQueue()
	defer queue.sending.Wait()
	for {
		due, err := s.Store.DueServers(ctx, s.Now(), postsPerLease)
		if err != nil || len(due) == 0 {
			return err
		}
		if _, held, err := queue.lease(ctx); err != nil || !held {
			return err
		}
		for _, id := range due {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			queue.reserve()
			if !s.outage.admits(&queue.sending, s.Now) {
				return nil
			}
			server, claimed, err := s.claimPost(ctx, id)
			if err != nil {
				return err
			}
			queue.keepGap(server.Post.Doubt)
			queue.send(func() {
				if claimed {
					s.sendPost(context.WithoutCancel(ctx), server)
				}
			})
		}
	}
}

func (s *Scheduler) claimPost(ctx context.Context, id game.GuildID) (server news.Server, claimed bool, err error) {
	server, err = s.Store.UpdateNews(context.WithoutCancel(ctx), id, func(server news.Server) news.Server {
		server.Server, claimed = server.ClaimPost(s.Now())
		return server
	})
	return server, claimed, err
}

func (s *Scheduler) sendPost(ctx context.Context, server news.Server) {
	attempt, cancel := context.WithTimeout(ctx, game.PostTimeout)
	defer cancel()
	day, outcome := server.Post.Claimed, game.Unsent
	sending := letter{channel: server.Post.Channel, nonce: strconv.FormatInt(int64(server.ID), 36) + "-" + strconv.Itoa(int(day)), doubt: server.Post.Doubt}
	post, err := dailypost.Compose(attempt, s.Store, server, day)
	if err == nil {
		sending.message = s.Catalog.In(server.Post.Locale).News(post)
		outcome, err = s.deliver(attempt, &sending, &s.outage)
	}
	if err != nil {
		s.Log.Warn("daily post failed", "server", server.ID, "outcome", outcome, "error", err)
	}
	_, err = s.Store.UpdateNews(ctx, server.ID, func(server news.Server) news.Server {
		server.Post.Doubt = sending.doubt
		server.Server = server.SettlePost(day, outcome, s.Now())
		if outcome == game.Delivered || outcome == game.Unconfirmed {
			return server.Posted(post, sending.channel, sending.id)
		}
		return server
	})
	if err != nil { // The claim then runs out, and the post is tried again under the same nonce.
		s.Log.Error("daily post not recorded", "server", server.ID, "error", err)
	}
	if outcome == game.Delivered {
		if err := s.noteNames(ctx, server.ID, post); err != nil {
			s.Log.Warn("names of a daily post not recorded", "server", server.ID, "error", err)
		}
	}
}

// noteNames lets the next post name others, and queues a check that those named are still in the server.
func (s *Scheduler) noteNames(ctx context.Context, guild game.GuildID, post news.Post) error {
	if err := s.Store.NoteNamed(ctx, guild, post); err != nil || s.Roster == nil {
		return err
	}
	return s.Store.MembersShown(ctx, post.Named(guild), s.Now())
}

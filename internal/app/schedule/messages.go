package schedule

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"strconv"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// A dailyMessage is a post or a reminder that is owed.
type dailyMessage struct {
	news.Owed
	what    string // names it in the log
	subject int64
	channel game.ChannelID
	message interaction.Message
	// noteAttempt saves the time of an attempt that may arrive without being confirmed.
	noteAttempt func(time.Time) error
}

// sendOnce sends a message unless it has arrived already, and returns its id.
// isNew is false if the id may be that of an earlier attempt's message, which may say something else.
func (s *Scheduler) sendOnce(ctx context.Context, m dailyMessage, now time.Time) (id game.ID, isNew bool, err error) {
	certain := true
	if m.MayHaveArrived(s.started) {
		err := s.ask("look for "+m.what, 2, func() (err error) {
			id, certain, err = s.Discord.FindPost(ctx, m.channel, m.Since)
			return err
		})
		if err != nil || id != 0 {
			return id, false, err
		}
	}
	if !certain && m.MayHavePinged(s.started, now) {
		m.message.Ping = 0
	}
	first := certain || m.TriedAt.IsZero()
	if first {
		if err := m.noteAttempt(now); err != nil {
			return 0, false, err
		}
	}
	nonce := strconv.FormatInt(m.subject, 36) + "-" + strconv.Itoa(int(m.Day))
	err = s.ask("send "+m.what, 1, func() (err error) {
		id, err = s.Discord.Post(ctx, m.channel, nonce, m.message)
		return err
	})
	switch failure := news.FailureIn(err); {
	case failure.Unsent && first && failure.Cause == news.Passing:
		return 0, false, cmp.Or(m.noteAttempt(news.TurnedAway), err)
	case failure.Unsent && first:
		return 0, false, cmp.Or(m.noteAttempt(time.Time{}), err)
	case err != nil && !failure.Unsent && !first:
		failure.Wait = max(failure.Wait, m.BlindWait(now))
		return 0, false, &failure
	}
	return id, certain && m.TriedAt.IsZero(), err // An unconfirmed attempt may have arrived just after the search.
}

// unlessLasting drops a failure that is not worth another attempt before the next one is due anyway.
func unlessLasting(err error) error {
	if news.FailureIn(err).Lasts() {
		return nil
	}
	return err
}

func (s *Scheduler) sendReminder(ctx context.Context, subject int64, now time.Time) (time.Time, error) {
	update := func(rule func(news.Reminder) news.Reminder) (news.Reminder, error) {
		return s.Store.UpdateReminder(ctx, game.UserID(subject), now, rule)
	}
	r, err := update(func(r news.Reminder) news.Reminder { return r.Skip(now) })
	owed, isOwed := r.Owed(now)
	if err != nil || !isOwed {
		return r.NextAt, err
	}
	_, _, failure := s.sendOnce(ctx, dailyMessage{
		Owed: owed, what: "a reminder", subject: subject, channel: r.Channel, message: s.Catalog.In(r.Locale).Reminder(r),
		noteAttempt: func(at time.Time) error {
			_, err := update(func(r news.Reminder) news.Reminder { return r.Tried(at) })
			return err
		},
	}, now)
	r, err = update(func(r news.Reminder) news.Reminder { return r.Sent(owed.Day, news.FailureIn(failure), now) })
	return r.NextAt, cmp.Or(err, unlessLasting(failure))
}

func (s *Scheduler) sendPost(ctx context.Context, server news.Server, now time.Time) (time.Time, error) {
	owed, isOwed := server.OwedPost(now)
	if !isOwed {
		server, err := s.Store.UpdateServer(ctx, server.ID, func(server news.Server) news.Server { return server.SkipPost(now) })
		return server.Post.NextAt, err
	}
	post, err := s.Store.Post(ctx, server, owed.Day)
	if err != nil {
		return time.Time{}, err
	}
	message := s.Catalog.In(server.Locale).News(post)
	id, isNew, failure := s.sendOnce(ctx, dailyMessage{
		Owed: owed, what: fmt.Sprint("the daily post of server ", server.ID), subject: int64(server.ID), channel: server.Channel, message: message,
		noteAttempt: func(at time.Time) error {
			return s.note(ctx, server.ID, func(server *news.Server) { server.Post.TriedAt = at })
		},
	}, now)
	if failure != nil {
		server, err = s.Store.UpdateServer(ctx, server.ID, func(server news.Server) news.Server {
			return server.PostFailed(news.FailureIn(failure), now)
		})
		return server.Post.NextAt, cmp.Or(err, unlessLasting(failure))
	}

	sent := news.Sent{Day: owed.Day, Channel: server.Channel, Message: id}
	if isNew {
		sent.Digest = digestOf(message)
	}
	// The new post's count does not wait for the pause after the last one's failures.
	if err := s.Store.UpdateDuty(ctx, news.EditCount, int64(server.ID), func(news.Duty) news.Duty { return news.Duty{} }); err != nil {
		return time.Time{}, err
	}
	// EditNames catches whatever has changed since the post was gathered, which another process may have applied to the last post.
	server, err = s.Store.UpdateServer(ctx, server.ID, func(server news.Server) news.Server { return server.Posted(sent, now) }, news.OpenThread, news.EditNames)
	if err != nil {
		return time.Time{}, err
	}
	return server.Post.NextAt, errors.Join(s.Store.NoteNamed(ctx, server.ID, post), s.Store.MembersShown(ctx, post.Named(server.ID), now))
}

// note saves a change to what the bot knows about a server.
func (s *Scheduler) note(ctx context.Context, id game.GuildID, change func(*news.Server)) error {
	_, err := s.Store.UpdateServer(ctx, id, func(server news.Server) news.Server {
		change(&server)
		return server
	})
	return err
}

// digestOf is never zero.
func digestOf(m interaction.Message) int64 {
	hash := fnv.New64a()
	_ = json.NewEncoder(hash).Encode(m) // A message holds nothing that can fail to encode.
	return int64(hash.Sum64() | 1)
}

// openThread gives up on a post's thread after a refusal. The next post is given one again.
func (s *Scheduler) openThread(ctx context.Context, server news.Server, now time.Time) (time.Time, error) {
	if !server.Sent.ThreadOwed || !server.OpensThread || !server.HasRecentPost(now) {
		return time.Time{}, nil
	}
	sent, name := server.Sent, s.Catalog.In(server.Locale).ThreadName(server.Sent.Day)
	err := s.ask(fmt.Sprint("open a thread in server ", server.ID), 1, func() error {
		return s.Discord.OpenThread(ctx, sent.Channel, sent.Message, name)
	})
	failure := news.FailureIn(err)
	if failure.Passes() {
		return time.Time{}, err
	}
	return time.Time{}, s.note(ctx, server.ID, func(server *news.Server) {
		server.Sent.ThreadOwed, server.ThreadFailure = false, failure.Cause
	})
}

func (s *Scheduler) editNames(ctx context.Context, server news.Server, now time.Time) (time.Time, error) {
	return time.Time{}, s.editPost(ctx, server, now, server.Sent.CountedAt)
}

func (s *Scheduler) editCount(ctx context.Context, server news.Server, now time.Time) (time.Time, error) {
	switch {
	case !server.Post.On():
		return time.Time{}, nil
	case now.Before(server.NextCountAt()):
		return server.NextCountAt(), nil
	}
	return time.Time{}, s.editPost(ctx, server, now, now)
}

// editPost edits the latest post if it does not say what it should, and then records countedAt.
func (s *Scheduler) editPost(ctx context.Context, server news.Server, now, countedAt time.Time) error {
	if !server.HasRecentPost(now) {
		return nil
	}
	sent := server.Sent
	post, err := s.Store.Post(ctx, server, sent.Day)
	if err != nil {
		return err
	}
	message := s.Catalog.In(server.Locale).News(post)
	digest := digestOf(message)
	if digest == sent.Digest {
		return nil
	}
	if err := s.note(ctx, server.ID, func(server *news.Server) { server.Sent.Digest = 0 }); err != nil {
		return err
	}
	err = s.ask(fmt.Sprint("edit the daily post of server ", server.ID), 1, func() error {
		return s.Discord.EditPost(ctx, sent.Channel, sent.Message, message)
	})
	failure := news.FailureIn(err)
	if failure.Passes() {
		return err
	}
	saved := s.note(ctx, server.ID, func(server *news.Server) {
		server.EditFailure = failure.Cause
		switch failure.Cause {
		case news.None:
			server.Sent.Digest, server.Sent.CountedAt = digest, countedAt
		case news.Gone:
			server.Sent.Message = 0
		}
	})
	return cmp.Or(saved, err)
}

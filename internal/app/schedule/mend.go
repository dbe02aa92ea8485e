package schedule

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/safe"
)

const (
	// requestsPerSecond leaves a few of Discord's 50 for the other jobs.
	requestsPerSecond   = 42
	mostRequestsInACall = 2
	// refusalsPerSecond keeps to half of the 10,000 refusals in ten minutes for which Discord bans an address.
	refusalsPerSecond = 8
	// mendLease is how long one process has the sole right to mend. The rate limit is for the whole bot.
	mendLease = 10 * time.Second
)

// A mender compares what should be true for one subject with what is known, and mends the difference.
// It returns when to look again, or zero for never. If it fails, it is tried again after a growing pause.
type mender struct {
	task news.Task
	mend func(s *Scheduler, ctx context.Context, subject int64, now time.Time) (next time.Time, err error)
	// batch is how many are done before the loop looks for more urgent work.
	batch int
}

// menders has the most urgent first.
var menders = []mender{
	{news.SendPost, forServer((*Scheduler).sendPost), 150},
	{news.SendReminder, (*Scheduler).sendReminder, 40},
	{news.EditNames, forServer((*Scheduler).editNames), 40},
	{news.MoveRole, forServer((*Scheduler).moveRole), 10},
	{news.OpenThread, forServer((*Scheduler).openThread), 40},
	{news.EditCount, forServer((*Scheduler).editCount), 40},
	{news.CheckMembers, forServer((*Scheduler).checkMembers), 4},
}

// forServer loads the server for a mender whose subject is one.
func forServer(mend func(*Scheduler, context.Context, news.Server, time.Time) (time.Time, error)) func(*Scheduler, context.Context, int64, time.Time) (time.Time, error) {
	return func(s *Scheduler, ctx context.Context, subject int64, now time.Time) (time.Time, error) {
		server, err := s.Store.Server(ctx, game.GuildID(subject))
		if err != nil {
			return time.Time{}, err
		}
		return mend(s, ctx, server, now)
	}
}

// An outage is a run of batches of one task in which nothing succeeded. While it lasts, a batch is one duty.
type outage struct {
	since, restsUntil time.Time
}

// Mend does the duties that are due, the most urgent first. It does nothing while the clock may be wrong.
// When ctx ends it begins no more, but finishes those under way. It must not be called concurrently.
func (s *Scheduler) Mend(ctx context.Context) error {
	for ctx.Err() == nil {
		now, err := s.CheckedNow(ctx)
		if err != nil {
			return err
		}
		m, due, err := s.nextBatch(ctx, now)
		if err != nil || len(due) == 0 {
			return err
		}
		if held, err := s.Store.Lease(ctx, "mend", s.name, now, now.Add(mendLease)); !held {
			return err
		}
		if err := s.mendBatch(ctx, m, due, now); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scheduler) nextBatch(ctx context.Context, now time.Time) (mender, []int64, error) {
	for _, m := range menders {
		limit := m.batch
		if o, failing := s.outages[m.task]; failing && now.Before(o.restsUntil) {
			continue
		} else if failing {
			limit = 1
		}
		if due, err := s.Store.DueDuties(ctx, m.task, now, limit); err != nil || len(due) > 0 {
			return m, due, err
		}
	}
	return mender{}, nil, nil
}

// mendBatch stops at the first failure that may pass, because the other duties would probably meet it too.
// It returns only the errors that are not Discord's.
func (s *Scheduler) mendBatch(ctx context.Context, m mender, due []int64, now time.Time) error {
	var answered, unanswered atomic.Bool
	var mending errgroup.Group
	mending.SetLimit(s.InFlight)
	for _, subject := range due {
		mending.Go(func() error {
			if unanswered.Load() || ctx.Err() != nil {
				return ctx.Err()
			}
			err := s.attempt(context.WithoutCancel(ctx), m, subject)
			if news.FailureIn(err).Passes() {
				unanswered.Store(true)
			} else {
				answered.Store(true)
			}
			if _, fromDiscord := errors.AsType[*news.Failure](err); fromDiscord {
				return nil
			}
			return err
		})
	}
	err := mending.Wait()
	if answered.Load() {
		delete(s.outages, m.task)
		return err
	}
	since := cmp.Or(s.outages[m.task].since, now)
	s.outages[m.task] = outage{since, now.Add(min(max(now.Sub(since), time.Second), 15*time.Second))}
	return err
}

// attempt does one duty, unless another process has begun it. If the outcome cannot be saved, the duty falls due again by itself.
func (s *Scheduler) attempt(ctx context.Context, m mender, subject int64) error {
	now, err := s.CheckedNow(ctx)
	if err != nil {
		return err
	}
	var begun bool
	err = s.Store.UpdateDuty(ctx, m.task, subject, func(d news.Duty) news.Duty {
		d, begun = d.Begin(now)
		return d
	})
	if err != nil || !begun {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, news.AttemptTime)
	defer cancel()
	var next time.Time
	failure := safe.Do(func() (err error) {
		next, err = m.mend(s, limited, subject, now)
		return err
	})
	err = s.Store.UpdateDuty(ctx, m.task, subject, func(d news.Duty) news.Duty {
		if failure != nil {
			return d.Failed(news.FailureIn(failure), now)
		}
		return d.Done(next, now)
	})
	return cmp.Or(err, failure)
}

// ask is the way in which a mender reaches Discord. It paces a call that makes so many requests, and logs its failure.
func (s *Scheduler) ask(what string, requests int, call func() error) error {
	s.await(s.requests, requests)
	err := call()
	if err != nil && news.FailureIn(err).Cause != news.Left { // Members come and go.
		s.Log.Warn("could not "+what, "error", err)
		s.await(s.refusals, 1)
	}
	return err
}

func (s *Scheduler) await(limiter *rate.Limiter, n int) {
	now := s.Now()
	s.Sleep(limiter.ReserveN(now, n).DelayFrom(now))
}

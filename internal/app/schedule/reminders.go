package schedule

import (
	"context"
	"strconv"

	"clocksbot/internal/game"
)

// SendDue sends the daily posts and the reminders that are due. The two share one
// lease and take turns, since they share Discord's rate: posts go first, and again
// after each second of reminders.
func (s *Scheduler) SendDue(ctx context.Context) error {
	queue := s.newQueue()
	defer queue.sending.Wait()
	for {
		if err := s.SendPosts(ctx); err != nil {
			return err
		}
		if more, err := queue.sendSomeReminders(ctx); err != nil || !more {
			return err
		}
	}
}

func (q *sendQueue) sendSomeReminders(ctx context.Context) (more bool, err error) {
	due, err := q.Store.DueReminders(ctx, q.Now(), postsPerLease)
	if err != nil || len(due) == 0 {
		return false, err
	}
	until, held, err := q.lease(ctx)
	if err != nil || !held {
		return false, err
	}
	for _, id := range due {
		if !q.dmOutage.admits(&q.sending, q.Now) || ctx.Err() != nil {
			return false, ctx.Err()
		}
		if q.Now().After(until) { // Discord is slow, and posts may be waiting.
			break
		}
		if err := q.startReminder(context.WithoutCancel(ctx), id); err != nil {
			return false, err
		}
	}
	return true, nil
}

// startReminder claims a reminder, and sends it in the background if one is owed.
func (q *sendQueue) startReminder(ctx context.Context, id game.UserID) error {
	q.reserve()
	var claimed bool
	now := q.Now()
	reminder, err := q.Store.UpdateReminder(ctx, id, now, func(r game.Reminder) game.Reminder {
		r, claimed = r.Claim(now)
		return r
	})
	if err != nil || !claimed {
		q.release()
		return err
	}
	q.keepGap(reminder.Doubt)
	q.send(func() { q.sendReminder(ctx, id, reminder) })
	return nil
}

func (s *Scheduler) sendReminder(ctx context.Context, id game.UserID, reminder game.Reminder) {
	attempt, cancel := context.WithTimeout(ctx, game.PostTimeout)
	defer cancel()
	day := reminder.Claimed
	nonce := "r" + strconv.FormatInt(int64(id), 36) + "-" + strconv.Itoa(int(day))
	dm := letter{channel: reminder.Channel, nonce: nonce, message: s.Catalog.In(reminder.Locale).Reminder(reminder), doubt: reminder.Doubt}
	outcome, err := s.deliver(attempt, &dm, &s.dmOutage)
	if outcome != game.Delivered {
		s.Log.Warn("reminder failed", "outcome", outcome, "error", err)
	} else if reminder.Refused == 0 {
		return
	}
	_, err = s.Store.UpdateReminder(ctx, id, s.Now(), func(r game.Reminder) game.Reminder {
		if r.On() {
			r.Doubt = dm.doubt
		}
		return r.Settle(day, outcome, s.Now())
	})
	if err != nil {
		s.Log.Error("reminder not recorded", "error", err)
	}
}

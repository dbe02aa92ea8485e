package schedule

import (
	"context"
	"sync"
	"time"

	"clocksbot/internal/game"
)

const (
	// postGap is the pause between posts. It allows 42 a second, which stays under Discord's 50.
	postGap = 24 * time.Millisecond
	// postsPerLease is how many posts are sent before the lease is renewed. They take about a second.
	postsPerLease = 40
	// postLease is how long one process has the sole right to send posts. The rate limit
	// is for the whole bot, so only one may send at a time.
	postLease = 4 * time.Second
)

// A sendQueue sends posts, reminders or edits in the background, at a pace that Discord allows.
// Its user reserves a place before each one, and waits for sending before it returns.
type sendQueue struct {
	*Scheduler
	sending  sync.WaitGroup
	places   chan struct{}
	lastSent time.Time
}

func (s *Scheduler) newQueue() *sendQueue {
	return &sendQueue{Scheduler: s, places: make(chan struct{}, s.InFlight)}
}

// lease takes or renews the right to send. All queues share it, because they share Discord's rate limit.
func (q *sendQueue) lease(ctx context.Context) (until time.Time, held bool, err error) {
	until = q.Now().Add(postLease)
	held, err = q.Store.Lease(ctx, "posts", q.name, q.Now(), until)
	return until, held, err
}

// reserve waits until fewer than InFlight requests are under way.
func (q *sendQueue) reserve() { q.places <- struct{}{} }

func (q *sendQueue) release() { <-q.places }

// keepGap waits until the next letter may follow the last.
// Looking for a doubtful letter takes up to two more requests, so it waits for those too.
func (q *sendQueue) keepGap(doubt game.Doubt) {
	gap := postGap
	if doubt.OutlivedNonce(q.Now()) {
		gap *= 3
	}
	if wait := q.lastSent.Add(gap).Sub(q.Now()); wait > 0 {
		q.Sleep(min(wait, gap))
	}
	q.lastSent = q.Now()
}

// send does some work in the background, and then releases the place that was reserved for it.
func (q *sendQueue) send(work func()) {
	q.sending.Go(func() {
		defer q.release()
		q.guard(work)
	})
}

package schedule

import (
	"sync"
	"time"

	"clocksbot/internal/game"
)

const (
	firstOutageRest = time.Second
	maxOutageRest   = 15 * time.Second
)

// An outage tracks posts that Discord keeps failing to take. While it lasts, posts are sent one at a time with growing pauses.
type outage struct {
	mu    sync.Mutex
	rest  time.Duration // zero while all is well
	since time.Time
}

// admits reports whether another post may be sent now. During an outage it first waits for those that are under way.
func (o *outage) admits(sending *sync.WaitGroup, now func() time.Time) bool {
	if ongoing, _ := o.state(now()); ongoing {
		sending.Wait()
	}
	_, resting := o.state(now())
	return !resting
}

func (o *outage) state(now time.Time) (ongoing, resting bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.rest > 0, o.resting(now)
}

func (o *outage) resting(now time.Time) bool { return now.Sub(o.since).Abs() < o.rest }

func (o *outage) note(outcome game.PostOutcome, now time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case outcome != game.Unsent && outcome != game.Unconfirmed:
		o.rest = 0
	case !o.resting(now): // Posts that fail together count once.
		o.rest, o.since = min(max(2*o.rest, firstOutageRest), maxOutageRest), now
	}
}

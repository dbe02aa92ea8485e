package discord

import (
	"context"
	"maps"
	"net/http"
	"sync"
	"time"
)

// routeWaits holds the time until which Discord has told the bot to leave each route alone.
type routeWaits struct {
	mu    sync.Mutex
	until map[string]time.Time
}

// callUnlessLimited is for timed work, which tries again on its own schedule. While a route's
// rate limit lasts it fails without a request, because each refusal counts towards a ban.
func (c *Client) callUnlessLimited(ctx context.Context, method, path string, body payload) ([]byte, error) {
	if wait := c.waits.remaining(path, c.hold.now()); wait > 0 {
		return nil, &apiError{status: http.StatusTooManyRequests, message: "still waiting, as Discord asked", retryAfter: wait}
	}
	answer, err := c.call(ctx, method, path, body)
	if wait := RetryAfter(err); wait > 0 {
		c.waits.add(path, c.hold.now(), wait)
	}
	return answer, err
}

func (w *routeWaits) remaining(path string, now time.Time) time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.until[path].Sub(now)
}

func (w *routeWaits) add(path string, now time.Time, wait time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.until == nil {
		w.until = map[string]time.Time{}
	}
	maps.DeleteFunc(w.until, func(_ string, until time.Time) bool { return until.Before(now) })
	w.until[path] = now.Add(wait)
}

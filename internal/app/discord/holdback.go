package discord

import (
	"cmp"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"
)

// blockRest is how long to wait after Cloudflare blocks the bot without saying for how long.
const blockRest = 5 * time.Second

// A route is what one of Discord's rate limits applies to.
type route struct{ method, path string }

// wholeBot stands for every route but those that answer interactions, which Discord exempts.
var wholeBot route

// A holdBack is the HTTP transport of every request. It turns each refusal into an [apiError]. While Discord or
// Cloudflare has told the bot to wait, it fails requests without sending them, because each refusal counts towards a ban.
type holdBack struct {
	next http.RoundTripper
	now  func() time.Time

	mu    sync.Mutex
	until map[route]time.Time
}

func (h *holdBack) RoundTrip(req *http.Request) (*http.Response, error) {
	asked := route{req.Method, req.URL.Path}
	if wait := h.remaining(asked); wait > 0 {
		if req.Body != nil {
			_ = req.Body.Close() // It is in memory.
		}
		message := "held back for " + wait.Round(time.Second).String() + ", as Discord asked"
		return nil, &apiError{status: http.StatusTooManyRequests, message: message, retryAfter: wait}
	}
	resp, err := h.next.RoundTrip(req)
	if err != nil || resp.StatusCode < http.StatusBadRequest {
		return resp, err
	}
	defer resp.Body.Close()
	refused := readRefusal(resp)
	if refused.retryAfter > 0 {
		h.extend(asked, refused.retryAfter)
	}
	if refused.global {
		h.extend(wholeBot, cmp.Or(refused.retryAfter, blockRest))
	}
	return nil, refused
}

func (h *holdBack) remaining(r route) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := h.now()
	wait := h.until[r].Sub(now)
	if strings.Contains(r.path, "/interactions/") || strings.Contains(r.path, "/webhooks/") {
		return wait
	}
	return max(wait, h.until[wholeBot].Sub(now))
}

func (h *holdBack) extend(r route, wait time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := h.now()
	maps.DeleteFunc(h.until, func(_ route, until time.Time) bool { return until.Before(now) })
	if until := now.Add(wait); until.After(h.until[r]) {
		h.until[r] = until
	}
}

// OnClock makes the client measure its waits with the given clock. Call it before any request.
func (c *Client) OnClock(now func() time.Time) *Client {
	c.hold.now = now
	return c
}

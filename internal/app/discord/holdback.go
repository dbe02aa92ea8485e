package discord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// blockRest is how long to wait after Cloudflare blocks the bot without saying for how long.
const blockRest = 5 * time.Second

// A holdBack is the HTTP transport of every request. While Discord or Cloudflare has told the whole bot to wait, it
// fails requests without sending them. Answers to interactions are exempt, and always pass.
type holdBack struct {
	next http.RoundTripper
	now  func() time.Time

	mu    sync.Mutex
	until time.Time
}

func (h *holdBack) RoundTrip(req *http.Request) (*http.Response, error) {
	own := !strings.Contains(req.URL.Path, "/interactions/") && !strings.Contains(req.URL.Path, "/webhooks/")
	if wait := h.remaining(); own && wait > 0 {
		if req.Body != nil {
			_ = req.Body.Close() // It is in memory.
		}
		return nil, &apiError{status: http.StatusTooManyRequests, message: "held back for " + wait.Round(time.Second).String() + ", as Discord asked", retryAfter: wait}
	}
	resp, err := h.next.RoundTrip(req)
	if err != nil || resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode != http.StatusForbidden {
		return resp, err
	}
	body, _ := io.ReadAll(io.LimitReader(resp.Body, 64<<10)) // The status says enough without it.
	_ = resp.Body.Close()
	limit, wholeBot := readLimit(resp, body)
	if limit == nil {
		resp.Body = io.NopCloser(bytes.NewReader(body))
		return resp, nil
	}
	if wholeBot {
		h.extend(cmp.Or(limit.retryAfter, blockRest))
	}
	return nil, limit
}

// readLimit reads a 429 or 403 answer as a request to wait. It returns nil for an ordinary 403.
func readLimit(resp *http.Response, body []byte) (limit *apiError, wholeBot bool) {
	var said struct {
		Code       int     `json:"code"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}
	_ = json.Unmarshal(body, &said) // Cloudflare's answer is not JSON.
	if resp.StatusCode == http.StatusForbidden && said.Code != codeBlocked {
		return nil, false
	}
	header, _ := strconv.ParseFloat(resp.Header.Get("Retry-After"), 64)
	limit = &apiError{status: resp.StatusCode, code: said.Code, message: "rate limited", retryAfter: time.Duration(cmp.Or(said.RetryAfter, header) * float64(time.Second))}
	if said.RetryAfter == 0 {
		limit.message = "blocked by Cloudflare"
	}
	return limit, said.RetryAfter == 0 || said.Global || resp.Header.Get("X-RateLimit-Global") != ""
}

func (h *holdBack) remaining() time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.until.Sub(h.now())
}

func (h *holdBack) extend(wait time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if until := h.now().Add(wait); until.After(h.until) {
		h.until = until
	}
}

// OnClock makes the client measure its waits with the given clock. Call it before any request.
func (c *Client) OnClock(now func() time.Time) *Client {
	c.hold.now = now
	return c
}

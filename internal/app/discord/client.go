// Package discord connects a handler to Discord: the supervised gateway, the
// HTTP endpoint, REST calls, and the deadlines that go with them.
package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
)

// apiBase is version 10 of the API. The library uses version 9, and only to find its gateway.
const apiBase = "https://discord.com/api/v10/"

const (
	requestTimeout = 10 * time.Second
	maxAttempts    = 3
	retryPause     = 250 * time.Millisecond
	longestRetry   = 30 * time.Second // A longer wait is left to the caller.
	idleConns      = 256
)

// ErrBadToken means that Discord does not accept the bot's token.
var ErrBadToken = errors.New("DISCORD_TOKEN was rejected; copy a new one from the developer portal, under Bot, Reset Token")

// A Client makes REST calls. Its errors never hold a token.
type Client struct {
	token   string
	http    *http.Client
	hold    *holdBack
	clock   *clockCheck
	dialer  dialer             // for the gateway
	session *discordgo.Session // never opened: the gateway has its own
}

// NewClient returns a client for a bot token. If api is not nil, it replaces
// https://discord.com in every request.
func NewClient(token string, api *url.URL) *Client {
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: idleConns,
		IdleConnTimeout:     90 * time.Second,
		TLSHandshakeTimeout: requestTimeout,
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
	}
	clock := &clockCheck{wall: time.Now, steady: time.Now}
	hold := &holdBack{next: transport, clock: clock, log: slog.New(slog.DiscardHandler), until: map[route]time.Time{}}
	c := &Client{token: token, hold: hold, clock: clock, http: &http.Client{Transport: hold}, dialer: dialer{proxy: transport.Proxy}}
	if api != nil {
		hold.next = redirect{api, transport}
	}
	c.session = c.newSession()
	return c
}

// newSession turns off the library's own retries, logs and cache.
func (c *Client) newSession() *discordgo.Session {
	s, _ := discordgo.New("Bot " + c.token) // It cannot fail.
	s.Client = c.http
	s.LogLevel = -1
	s.StateEnabled = false
	s.MaxRestRetries = 0
	s.ShouldRetryOnRateLimit = false
	s.ShouldReconnectOnError = false
	return s
}

// A redirect sends requests to another base URL. Changing the library's endpoint
// variables instead would leave most routes pointing at Discord.
type redirect struct {
	base *url.URL
	next http.RoundTripper
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	moved, target := *req, *req.URL
	target.Scheme, target.Host = r.base.Scheme, r.base.Host
	target.Path, target.RawPath = r.base.Path+target.Path, ""
	moved.URL, moved.Host = &target, ""
	return r.next.RoundTrip(&moved)
}

// A payload is the body of a request.
type payload struct {
	contentType string
	data        []byte
}

func jsonPayload[T any](value T) payload {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // The wire types hold nothing that can fail to encode.
	}
	return payload{"application/json", data}
}

// call makes one request. It gives the library a new rate-limit bucket each time. The library's own buckets would
// leak memory for each token, make all edits wait in one queue, and ignore ctx while waiting.
func (c *Client) call(ctx context.Context, method, path string, body payload, options ...discordgo.RequestOption) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	answer, err := c.session.RequestWithLockedBucket(method, apiBase+path, body.contentType, body.data,
		discordgo.NewRatelimiter().LockBucket(""), 0, append(options, discordgo.WithContext(ctx))...)
	return answer, withoutURL(err)
}

// retry repeats a request while its error is worth retrying, and waits as long as Discord asks.
// Unless limits say otherwise, it makes three attempts.
func (c *Client) retry(ctx context.Context, method, path string, body payload, worthRetrying func(error) bool, limits ...backoff.RetryOption) ([]byte, error) {
	attempt := func() ([]byte, error) {
		answer, err := c.call(ctx, method, path, body)
		if err != nil && !worthRetrying(err) {
			return nil, backoff.Permanent(err)
		}
		return answer, err
	}
	options := []backoff.RetryOption{
		backoff.WithBackOff(backoff.NewConstantBackOff(retryPause)),
		backoff.WithMaxTries(maxAttempts),
		backoff.WithMaxElapsedTime(longestRetry),
	}
	return backoff.Retry(ctx, attempt, append(options, limits...)...)
}

// pause waits for d, and reports false if ctx ends first.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// decoded reads the answer to a request, unless that failed.
func decoded[T any](answer []byte, err error) (value T, _ error) {
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}

func getOnce[T any](ctx context.Context, c *Client, path string) (T, error) {
	return decoded[T](c.call(ctx, http.MethodGet, path, payload{}))
}

// get retries, and fails with [ErrBadToken] for a wrong token.
func get[T any](ctx context.Context, c *Client, path string) (T, error) {
	value, err := decoded[T](c.retry(ctx, http.MethodGet, path, payload{}, isTransient))
	if refusal(err).status == http.StatusUnauthorized {
		return value, ErrBadToken
	}
	return value, err
}

// createdID reads the id of what a request made, unless that failed.
func createdID(answer []byte, err error) (string, error) {
	created, err := decoded[wireAsset](answer, err)
	return created.ID, err
}

// withoutURL takes from a request's error the URL, which may hold an interaction's secret token.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

// blockRest is how long to wait after Cloudflare blocks the bot without saying for how long.
const blockRest = 5 * time.Second

// A route is what one of Discord's rate limits applies to.
type route struct{ method, path string }

func (r route) answersInteraction() bool {
	return strings.Contains(r.path, "/interactions/") || strings.Contains(r.path, "/webhooks/")
}

// wholeBot stands for every route but those that answer interactions, which Discord exempts.
var wholeBot route

// A holdBack is the HTTP transport of every request. It turns each refusal into an [apiError]. While Discord or
// Cloudflare has told the bot to wait, or the token is rejected, it fails requests without sending them,
// because each refusal counts towards a ban.
type holdBack struct {
	next  http.RoundTripper
	clock *clockCheck
	log   *slog.Logger

	mu    sync.Mutex
	until map[route]time.Time
	// nextProbe is when a rejected token may be tried again. It is zero while Discord accepts the token.
	nextProbe time.Time
}

func (h *holdBack) RoundTrip(req *http.Request) (*http.Response, error) {
	asked := route{req.Method, req.URL.Path}
	if err := h.admit(asked); err != nil {
		if req.Body != nil {
			_ = req.Body.Close() // It is in memory.
		}
		return nil, err
	}
	resp, err := h.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	h.clock.read(resp.Header)
	if asked.needsToken() {
		h.noteToken(resp.StatusCode)
	}
	if resp.StatusCode < http.StatusBadRequest {
		return resp, nil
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

// admit fails if a request must not be sent now.
func (h *holdBack) admit(r route) error {
	if wait := h.remaining(r); wait > 0 {
		message := "held back for " + wait.Round(time.Second).String() + ", as Discord asked"
		return &apiError{status: http.StatusTooManyRequests, message: message, retryAfter: wait}
	}
	if r.needsToken() && !h.mayUseToken() {
		return &apiError{status: http.StatusUnauthorized, message: "held back, because Discord has rejected the token"}
	}
	return nil
}

func (h *holdBack) remaining(r route) time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := h.clock.steady()
	wait := h.until[r].Sub(now)
	if r.answersInteraction() {
		return wait
	}
	return max(wait, h.until[wholeBot].Sub(now))
}

func (h *holdBack) extend(r route, wait time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := h.clock.steady()
	maps.DeleteFunc(h.until, func(_ route, until time.Time) bool { return until.Before(now) })
	if until := now.Add(wait); until.After(h.until[r]) {
		h.until[r] = until
	}
}

// LogTo makes the client log what it learns about the clock, the token and the emojis. Call it before any request.
func (c *Client) LogTo(log *slog.Logger) *Client {
	c.hold.log = log
	return c
}

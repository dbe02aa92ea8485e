// Package discordtest is a strict fake of Discord's gateway and REST API, on
// loopback. Whatever Discord would refuse fails the test: a broken limit, a
// second acknowledgement, a ping of anything but a daily post's chosen role,
// or an interaction left unanswered. If DISCORD_OPENAPI names Discord's OpenAPI file, every request is
// checked against that too.
//
// Only [NewInBubble] refuses a late acknowledgement, because on a real clock that would judge the machine.
//
// It shares no types with the bot, so that the two cannot agree on a mistake.
package discordtest

import (
	"crypto/ed25519"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"
)

const (
	// Token is the one bot token that the fake accepts.
	Token = "fake.bot-token.for_tests"
	// ApplicationID is that token's application.
	ApplicationID = "900000000000000001"

	// Patience bounds every wait, so that a hung test says what it waited for. No test should come near it.
	Patience = time.Minute
)

// A Server is one fake Discord.
type Server struct {
	URL string
	Key ed25519.PrivateKey // signs HTTP interactions

	t   testing.TB
	now func() time.Time // for tokens, rate limits and the deadline

	inBubble       bool
	endpointClient *http.Client

	mu            sync.Mutex
	changed       *sync.Cond
	serial        int64
	violations    []string
	middleware    func(http.ResponseWriter, *http.Request, http.Handler)
	commands      map[string][]command // by server; "" holds the global ones
	interactions  map[string]*Interaction
	messages      map[string]*Message
	channels      map[int64][]string // ids of public messages
	drawings      drawings
	nonces        map[string]nonce
	refusals      map[int64]int
	recent        []time.Time // of requests under the global rate limit
	guilds        []int64
	botless       []int64 // servers that added the commands alone
	endpointURL   string
	endpoints     []string
	deliveries    int
	postRequests  int
	places        places
	history       history
	roles         roles
	threadsDenied bool
	chosenRoles   []ping
	gateway       gateway
	emojis        []*emoji // deleted ones too
	profile       Profile
	profileEdits  int
	judge         func(Message) *Refusal
}

// New starts a fake that runs until the test ends, on the given clock.
func New(t testing.TB, now func() time.Time) *Server {
	t.Helper()
	s := newServer(t, now)
	server := httptest.NewUnstartedServer(s.handler())
	s.URL = "http://" + server.Listener.Addr().String()
	s.gateway.url, s.gateway.resumeURL = socketURL(s.URL), socketURL(s.URL)+"/resume"
	server.Start()
	t.Cleanup(func() {
		s.hangUp()
		server.Close()
	})
	return s
}

func newServer(t testing.TB, now func() time.Time) *Server {
	t.Helper()
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{
		Key: key, t: t, now: now, endpointClient: http.DefaultClient,
		commands: map[string][]command{}, interactions: map[string]*Interaction{}, messages: map[string]*Message{},
		channels: map[int64][]string{}, nonces: map[string]nonce{}, refusals: map[int64]int{},
	}
	s.changed = sync.NewCond(&s.mu)
	t.Cleanup(func() {
		for _, violation := range s.TakeViolations() {
			t.Error("Discord:", violation)
		}
	})
	return s
}

// handler serves the routes, behind whatever middleware is set when a request comes.
func (s *Server) handler() http.Handler {
	routes := s.routes()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", s.now().UTC().Format(http.TimeFormat))
		s.mu.Lock()
		middleware := s.middleware
		s.mu.Unlock()
		if middleware == nil {
			routes.ServeHTTP(w, r)
			return
		}
		middleware(w, r, routes)
	})
}

// TakeViolations returns what has been done wrong so far, counting interactions
// not yet answered, and keeps that from failing the test.
func (s *Server) TakeViolations() []string {
	defer s.lock()()
	for _, i := range s.interactions {
		if !i.acknowledged && !i.forgiven {
			i.forgiven = true
			s.violate("%s was never answered", i.name)
		}
	}
	violations := s.violations
	s.violations = nil
	return violations
}

// lock locks the server. What it returns unlocks it, and wakes whoever is waiting.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return func() {
		s.changed.Broadcast()
		s.mu.Unlock()
	}
}

// await waits for a condition, which is checked under the lock.
func (s *Server) await(what string, done func() bool) {
	s.t.Helper()
	expired := false
	timer := time.AfterFunc(Patience, func() {
		defer s.lock()()
		expired = true
	})
	defer timer.Stop()
	s.mu.Lock()
	defer s.mu.Unlock()
	for !done() {
		if expired {
			s.t.Fatalf("gave up waiting for %s; violations: %q", what, s.violations)
		}
		s.changed.Wait()
	}
}

func (s *Server) violate(format string, values ...any) {
	s.violations = append(s.violations, fmt.Sprintf(format, values...))
}

// A snowflake holds the milliseconds since an epoch, above a serial number.
const epoch, serialBits = 1420070400000, 22

// newID returns a snowflake, which tells when it was made.
func (s *Server) newID() string {
	s.serial++
	return strconv.FormatInt((s.now().UnixMilli()-epoch)<<serialBits|s.serial%(1<<serialBits), 10)
}

// Intercept puts middleware in front of every request, to delay or fail some. nil removes it.
func (s *Server) Intercept(middleware func(w http.ResponseWriter, r *http.Request, next http.Handler)) {
	defer s.lock()()
	s.middleware = middleware
}

// ForgetRequests starts the count of requests in a second afresh. A test on the real clock calls it
// between bursts that it causes itself, such as starts of the bot, which a fast machine fits into one second.
func (s *Server) ForgetRequests() {
	defer s.lock()()
	s.recent = nil
}

// SetServers sets the servers that the bot is in, in ascending order.
func (s *Server) SetServers(ids ...int64) {
	defer s.lock()()
	s.guilds = ids
}

// RefusePosts makes a channel answer posts with one of Discord's error codes. Zero ends that.
func (s *Server) RefusePosts(channel int64, code int) {
	defer s.lock()()
	s.refusals[channel] = code
}

// SetEndpoints sends interactions to these URLs in turn, instead of over the gateway.
func (s *Server) SetEndpoints(urls ...string) {
	defer s.lock()()
	s.endpoints, s.endpointURL = urls, urls[0]
}

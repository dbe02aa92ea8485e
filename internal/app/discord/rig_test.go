package discord

import (
	"context"
	"encoding/json"
	"flag"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bwmarrin/discordgo"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// Most of these tests only wait while discordgo sleeps after closing a socket, so
// more of them run together than there are cores. The flag -parallel overrides that.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", "16"); err != nil {
		panic(err)
	}
	m.Run()
}

// A rig is the transport against the fake, with one command. Its gateway speaks TLS.
type rig struct {
	*discordtest.Server
	t          testing.TB
	responder  *Responder
	answers    chan Answer
	deliveries chan interaction.Delivery

	mu     sync.Mutex
	logged strings.Builder
	pauses []time.Duration
}

var user = discordtest.User{ID: 1, Name: "Alice", Guild: 2, Channel: 3}

func pong(context.Context, interaction.Request) interaction.Response {
	return interaction.Response{Messages: []interaction.Message{{Content: "pong"}}}
}

func newRig(t *testing.T, handle interaction.Handler) *rig {
	t.Helper()
	t.Parallel()
	return newLoneRig(t, handle)
}

// newLoneRig is for a test that no other may run beside.
func newLoneRig(t testing.TB, handle interaction.Handler) *rig {
	t.Helper()
	r := &rig{t: t, answers: make(chan Answer, maxInFlight)}
	r.Server = discordtest.New(t, func() time.Time {
		_, skipped := r.paused()
		return time.Now().Add(skipped)
	})
	api, err := url.Parse(r.URL)
	r.check(err)
	client := NewClient(discordtest.Token, api)
	client.dialer.roots = r.SecureGateway()
	r.serve(client, handle)
	return r
}

// onVirtualTime runs a test of Discord's deadline, or of anything that the bot does to keep it, on a clock that moves
// only while everything waits. The rig has no sockets, and takes interactions as the gateway does without being connected.
func onVirtualTime(t *testing.T, handle interaction.Handler, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, answers: make(chan Answer, maxInFlight)}
		client := NewClient(discordtest.Token, nil)
		r.Server, client.hold.next = discordtest.NewInBubble(t)
		r.serve(client, handle)
		gateway := NewGateway(r.responder)
		r.DispatchTo(func(payload []byte) {
			created := new(discordgo.InteractionCreate)
			if err := json.Unmarshal(payload, created); err != nil {
				t.Error(err)
			}
			gateway.onEvent(nil, &discordgo.Event{Struct: created, RawData: payload})
		})
		test(r)
	})
}

// serve registers the command, and makes the responder.
func (r *rig) serve(client *Client, handle interaction.Handler) {
	r.t.Helper()
	app, err := client.Application(r.t.Context())
	r.check(err)
	described := interaction.Text{English: "A test"}
	r.check(app.Register(r.t.Context(), 0, interaction.Commands{
		Groups: map[string]interaction.Text{"test": described},
		List:   []interaction.Command{{Name: "test ping", Description: described}},
	}))
	log := slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug}))
	r.deliveries = make(chan interaction.Delivery, maxInFlight)
	report := func(_ context.Context, _ interaction.Request, d interaction.Delivery) { r.deliveries <- d }
	r.responder = NewResponder(app, handle, report, log, func(a Answer) { r.answers <- a })
	r.t.Cleanup(r.responder.Drain)
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Write takes the log.
func (r *rig) Write(line []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.logged.Write(line)
}

func (r *rig) log() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.logged.String()
}

// paused returns the gateway's pauses so far, and their sum.
func (r *rig) paused() (pauses []time.Duration, sum time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, d := range r.pauses {
		sum += d
	}
	return slices.Clone(r.pauses), sum
}

func (r *rig) expectPauses(seconds ...time.Duration) {
	r.t.Helper()
	got, _ := r.paused()
	if !slices.EqualFunc(got, seconds, func(d, s time.Duration) bool { return d == s*time.Second }) {
		r.t.Errorf("paused for %v, want these seconds: %d", got, seconds)
	}
}

// newGateway returns a gateway that notes its pauses instead of taking them. Only those pauses move its clock.
func (r *rig) newGateway() *Gateway {
	g := NewGateway(r.responder)
	began := time.Now()
	g.now = func() time.Time {
		_, sum := r.paused()
		return began.Add(sum)
	}
	g.pause = func(ctx context.Context, d time.Duration) bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.pauses = append(r.pauses, d)
		return ctx.Err() == nil
	}
	return g
}

// connect runs a gateway until the test ends.
func (r *rig) connect() { r.run(r.newGateway()) }

// run runs a gateway until the test ends, and waits until the gateway knows that it is connected.
func (r *rig) run(g *Gateway) {
	r.t.Helper()
	connected, stopped := make(chan struct{}, 1), make(chan error)
	g.OnConnect = func() { signal(connected) }
	go func() { stopped <- g.Run(r.t.Context()) }()
	r.t.Cleanup(func() { r.check(<-stopped) })
	select {
	case <-connected:
	case <-time.After(discordtest.Patience):
		r.t.Fatalf("the gateway never connected:\n%s", r.log())
	}
}

func (r *rig) ping() *discordtest.Interaction { return r.Command(user, "test ping").Send() }

func (r *rig) expectPong(i *discordtest.Interaction) {
	r.t.Helper()
	if got := i.Await(1).Messages; len(got) != 1 || got[0].Content != "pong" {
		r.t.Errorf("got %+v", got)
	}
}

func (r *rig) expectHandshakes(identifies, resumes int) {
	r.t.Helper()
	if i, res, _ := r.Handshakes(); i != identifies || res != resumes {
		r.t.Errorf("got %d IDENTIFYs and %d RESUMEs, want %d and %d\n%s", i, res, identifies, resumes, r.log())
	}
}

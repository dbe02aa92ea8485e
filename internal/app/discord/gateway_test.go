package discord

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// A rig is the transport against the fake, with one command.
type rig struct {
	*discordtest.Server
	t         *testing.T
	responder *Responder
	answers   chan Answer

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
	r := &rig{Server: discordtest.New(t, time.Now), t: t, answers: make(chan Answer, maxInFlight)}
	api, err := url.Parse(r.URL)
	r.check(err)
	app, err := NewClient(discordtest.Token, api).Application(t.Context())
	r.check(err)
	described := interaction.Text{English: "A test"}
	r.check(app.Register(t.Context(), 0, interaction.Commands{
		Groups: map[string]interaction.Text{"test": described},
		List:   []interaction.Command{{Name: "test ping", Description: described}},
	}))
	log := slog.New(slog.NewTextHandler(r, &slog.HandlerOptions{Level: slog.LevelDebug}))
	r.responder = NewResponder(app, handle, func(context.Context, interaction.Request, interaction.Delivery) {}, log, func(a Answer) { r.answers <- a })
	t.Cleanup(r.responder.Drain)
	return r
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

// newGateway returns a gateway that notes its pauses instead of taking them.
func (r *rig) newGateway() *Gateway {
	g := NewGateway(r.responder)
	g.openTimeout = time.Second
	g.pause = func(ctx context.Context, d time.Duration) bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.pauses = append(r.pauses, d)
		return ctx.Err() == nil
	}
	return g
}

// connect runs a gateway until the test ends.
func (r *rig) connect() {
	stopped := make(chan error)
	go func() { stopped <- r.newGateway().Run(r.t.Context()) }()
	r.t.Cleanup(func() { r.check(<-stopped) })
	r.AwaitConnections(1)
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

func TestAHandshakeThatGoesWrongIsTriedAgain(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]int{
		"op 7": discordtest.OpReconnect, "op 9": discordtest.OpInvalidSession, "op 11": discordtest.OpHeartbeatAck,
		"silence": discordtest.Silence, "an unknown error": 4000,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, pong)
			r.FailHandshakes(fault)
			r.connect()
			r.expectPong(r.ping())
		})
	}
}

func TestALostConnectionResumesAndMissesNothing(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(*rig){
		"cut":    (*rig).DropGateway,
		"op 7":   func(r *rig) { r.FailGateway(discordtest.OpReconnect) },
		"closed": func(r *rig) { r.FailGateway(4000) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, pong)
			r.connect()
			r.expectPong(r.ping())
			fail(r)
			r.expectPong(r.ping())
			r.AwaitConnections(2)
			r.expectHandshakes(1, 1)
		})
	}
}

func TestASessionThatCannotResumeIsReplaced(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]int{"4007": 4007, "4009": 4009, "op 9": discordtest.OpInvalidSession} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, pong)
			r.connect()
			r.expectPong(r.ping())
			r.FailHandshakes(fault)
			r.DropGateway()
			r.AwaitConnections(2)
			r.expectPong(r.ping())
		})
	}
}

func TestAnInvalidatedSessionIdentifiesOnlyAfterAPause(t *testing.T) {
	r := newRig(t, pong)
	r.connect()
	r.expectPong(r.ping())
	r.FailGateway(discordtest.OpInvalidSession)
	r.AwaitConnections(2)
	r.expectPong(r.ping())
	r.expectHandshakes(2, 0)
	if !strings.Contains(r.log(), "retry_in=1s") {
		t.Errorf("there was no pause:\n%s", r.log())
	}
}

func TestRepeatedInvalidSessionsCannotBurnIdentifies(t *testing.T) {
	r := newRig(t, pong)
	r.FailHandshakes(slices.Repeat([]int{discordtest.OpInvalidSession}, 12)...)
	r.connect()
	r.expectPong(r.ping())
	if pauses := strings.Count(r.log(), "retry_in"); pauses != 6 {
		t.Errorf("13 IDENTIFYs took %d pauses", pauses)
	}
}

func TestAFlappingLinkBacksOff(t *testing.T) {
	r := newRig(t, pong)
	r.FailHandshakes(slices.Repeat([]int{4000}, 10)...)
	r.connect()
	r.expectPong(r.ping())
	r.DropGateway() // A short spell does not reset the pause.
	r.AwaitConnections(2)
	var want []time.Duration
	for _, seconds := range []time.Duration{1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300} {
		want = append(want, seconds*time.Second)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.pauses, want) {
		t.Errorf("paused for %v", r.pauses)
	}
}

func TestAFinalCloseCodeIsExplainedAndNotRetried(t *testing.T) {
	t.Parallel()
	for code, fix := range map[int]string{4004: "Reset Token", 4010: "shard", 4011: "CLOCKS_INTERACTIONS_ADDR", 4012: "upgrade", 4013: "upgrade", 4014: "upgrade"} {
		t.Run(fix, func(t *testing.T) {
			r := newRig(t, pong)
			r.FailHandshakes(code)
			if err := r.newGateway().Run(t.Context()); !errors.Is(err, ErrFinal) || !strings.Contains(err.Error(), fix) {
				t.Errorf("got %v", err)
			}
			r.expectHandshakes(1, 0)
		})
	}
}

func TestARestartLoopCannotUseUpTheDaysIdentifies(t *testing.T) {
	r := newRig(t, pong)
	r.SpendIdentifies(900)
	r.FailHandshakes(4011, 4011)
	if err := r.newGateway().Run(t.Context()); !errors.Is(err, ErrFinal) {
		t.Fatalf("with 100 left: got %v", err)
	}

	restarted := r.newGateway()
	var waited time.Duration
	restarted.pause = func(_ context.Context, d time.Duration) bool {
		waited = d
		return false
	}
	r.check(restarted.Run(t.Context()))
	r.expectHandshakes(901, 0)
	if waited != time.Hour || !strings.Contains(r.log(), "keeps restarting") {
		t.Errorf("waited for %v, and logged:\n%s", waited, r.log())
	}
}

// Its table of typed events is private, so only this test would notice if another version renamed it.
func TestTheLibraryLeavesInteractionsUndecoded(t *testing.T) {
	if typedEvents["READY"] == nil || typedEvents[interactionEvent] != nil {
		t.Errorf("the library decodes %v", slices.Sorted(maps.Keys(typedEvents)))
	}
}

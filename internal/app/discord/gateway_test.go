package discord

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/internal/testing/discordtest"
)

func TestAHandshakeThatGoesWrongIsTriedAgain(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]int{
		"op 7": discordtest.OpReconnect, "op 9": discordtest.OpInvalidSession, "op 11": discordtest.OpHeartbeatAck,
		"silence": discordtest.Silence, "an unknown error": 4000,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, pong)
			r.FailHandshakes(fault)
			g := r.newGateway()
			g.openTimeout = time.Second / 2
			note := g.pause
			g.pause = func(ctx context.Context, d time.Duration) bool {
				g.openTimeout *= 4 // A slow machine may need longer for a sound handshake.
				return note(ctx, d)
			}
			r.run(g)
			r.expectPong(r.ping())
		})
	}
}

func TestALostConnectionResumesAndMissesNothing(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(*rig){
		"cut":                         (*rig).DropGateway,
		"op 7":                        func(r *rig) { r.FailGateway(discordtest.OpReconnect) },
		"closed":                      func(r *rig) { r.FailGateway(4000) },
		"closed, but still listening": func(r *rig) { r.FailGateway(discordtest.HalfClose) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, pong)
			r.connect()
			r.expectPong(r.ping())
			fail(r)
			r.expectPong(r.ping())
			r.AwaitConnections(2)
			r.expectHandshakes(1, 1)
			r.expectPauses()
			if r.SessionEndings() > 0 {
				t.Error("the session was closed with 1000")
			}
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
	r.expectPauses(1)
}

func TestEndlessInvalidSessionsStayFarInsideTheDaysIdentifies(t *testing.T) {
	r := newRig(t, pong)
	r.FailHandshakes(slices.Repeat([]int{discordtest.OpInvalidSession}, 1000)...)
	g := r.newGateway()
	note := g.pause
	g.pause = func(ctx context.Context, d time.Duration) bool {
		_, sum := r.paused()
		return note(ctx, d) && sum+d < 24*time.Hour
	}
	r.check(g.Run(t.Context()))
	if identifies, _, _ := r.Handshakes(); identifies < 200 || identifies > 300 {
		t.Errorf("a day took %d IDENTIFYs", identifies)
	}
}

func TestSuccessfulResumesEarnNoIdentifies(t *testing.T) {
	r := newRig(t, pong)
	r.FailHandshakes(slices.Repeat([]int{discordtest.OpInvalidSession}, identifyBurst+1)...)
	r.connect()
	_, before := r.paused()
	const rounds = 2
	for round := range rounds {
		r.FailGateway(discordtest.OpReconnect)
		r.AwaitConnections(2*round + 2)
		r.FailGateway(discordtest.OpInvalidSession)
		r.AwaitConnections(2*round + 3)
	}
	r.expectPong(r.ping())
	r.expectHandshakes(identifyBurst+2+rounds, rounds)
	if _, after := r.paused(); (after - before).Round(time.Second) != rounds*5*time.Minute {
		t.Errorf("%d IDENTIFYs waited for %v in all", rounds, after-before)
	}
}

func TestFailuresBackOffUntilASuccess(t *testing.T) {
	r := newRig(t, pong)
	r.FailHandshakes(slices.Repeat([]int{4000}, 8)...)
	r.connect()
	r.expectPong(r.ping())
	r.FailHandshakes(4000, 4000)
	r.DropGateway()
	r.AwaitConnections(2)
	r.expectPauses(1, 2, 4, 8, 16, 32, 60, 60, 1, 2)
}

func TestADeadResumeAddressIsGivenUp(t *testing.T) {
	r := newRig(t, pong)
	r.connect()
	r.expectPong(r.ping())
	r.CloseResumeAddress()
	r.DropGateway()
	r.AwaitConnections(2)
	r.expectPong(r.ping())
	r.expectHandshakes(2, 0)
	r.expectPauses(1, 2, 4, 8, 16)
}

func TestEachRequestToReconnectIsResumedAtOnce(t *testing.T) {
	r := newRig(t, pong)
	r.connect()
	for n := range 5 {
		r.expectPong(r.ping())
		r.FailGateway(discordtest.OpReconnect)
		r.AwaitConnections(n + 2)
	}
	r.expectHandshakes(1, 5)
	r.expectPauses()
}

func TestALinkThatKeepsDroppingBacksOffUntilItIsSteady(t *testing.T) {
	r := newRig(t, pong)
	g := r.newGateway()
	var waited atomic.Int64
	now := g.now
	g.now = func() time.Time { return now().Add(time.Duration(waited.Load())) }
	r.run(g)
	connections := 1
	drop := func() {
		r.expectPong(r.ping())
		r.DropGateway()
		connections++
		r.AwaitConnections(connections)
	}
	for range quickResumes + 3 {
		drop()
	}
	r.expectPauses(1, 2, 4)

	waited.Add(int64(steadyAfter))
	drop()
	drop()
	r.expectPauses(1, 2, 4)
	r.expectHandshakes(1, connections-1)
}

func TestPingsAndRequestsForHeartbeatsKeepTheLink(t *testing.T) {
	r := newRig(t, pong)
	r.connect()
	const rounds = 130 // The pings take every length that they may have.
	for range rounds {
		r.PingGateway()
		r.RequestHeartbeat()
	}
	r.AwaitHeartbeats(rounds + 1)
	r.expectPong(r.ping())
	r.expectHandshakes(1, 0)
}

// A busy machine may really miss an acknowledgement, so a lost link is tried again with slower heartbeats.
func TestAcknowledgedHeartbeatsKeepTheLink(t *testing.T) {
	t.Parallel()
	for interval := time.Second / 4; interval < discordtest.Patience/2; interval *= 4 {
		r := newLoneRig(t, pong)
		r.IgnoreHeartbeats(interval, 0)
		r.connect()
		sent := r.AwaitHeartbeats(1)
		for range 3 {
			r.RequestHeartbeat()
			sent = r.AwaitHeartbeats(sent + 2)
		}
		if identifies, resumes, _ := r.Handshakes(); identifies == 1 && resumes == 0 {
			r.expectPong(r.ping())
			return
		}
	}
	t.Error("the link was lost at every interval")
}

func TestADeadLinkIsLeftAfterOneMissedAcknowledgement(t *testing.T) {
	r := newRig(t, pong)
	r.IgnoreHeartbeats(time.Second, 1) // A second heartbeat would be acknowledged, and keep the link.
	r.connect()
	r.AwaitConnections(2)
	r.expectPong(r.ping())
	r.expectHandshakes(1, 1)
	if !strings.Contains(r.log(), errNoAck.Error()) {
		t.Errorf("the log is:\n%s", r.log())
	}
}

func TestStoppingEndsTheSession(t *testing.T) {
	r := newRig(t, pong)
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- r.newGateway().Run(ctx) }()
	r.AwaitConnections(1)
	r.expectPong(r.ping())
	for !strings.Contains(r.log(), "connected to Discord") {
		r.PingGateway()
	}
	stop()
	r.check(<-stopped)
	r.AwaitSessionEnding()
}

func TestACloseCodeIsLoggedWithoutSecrets(t *testing.T) {
	r := newLoneRig(t, pong)
	LogLibraryTo(r.responder.log)
	t.Cleanup(func() { LogLibraryTo(nil) })
	r.connect()
	r.expectPong(r.ping())
	r.FailGateway(4008)
	r.expectPong(r.ping()) // Discord replays this event before RESUMED, and discordgo then logs a warning that holds the whole event.
	r.AwaitConnections(2)
	r.PingGateway()
	log := r.log()
	if !regexp.MustCompile(`level=WARN .*close 4008`).MatchString(log) || strings.Contains(log, "secret") || strings.Contains(log, discordtest.Token) {
		t.Errorf("the log is:\n%s", log)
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

func TestAFinalCloseCodeEndsAResumeToo(t *testing.T) {
	r := newRig(t, pong)
	stopped := make(chan error)
	go func() { stopped <- r.newGateway().Run(t.Context()) }()
	r.AwaitConnections(1)
	r.expectPong(r.ping())
	r.FailHandshakes(4004)
	r.FailGateway(4004)
	if err := <-stopped; !errors.Is(err, ErrFinal) || !strings.Contains(err.Error(), "Reset Token") {
		t.Errorf("got %v", err)
	}
}

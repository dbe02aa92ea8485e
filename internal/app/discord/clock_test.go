package discord

import (
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"clocksbot/internal/news"
	"clocksbot/internal/testing/discordtest"
)

const week = 7 * 24 * time.Hour

// A machine runs a client on virtual time, which is Discord's.
type machine struct {
	*rig
	app         *Application
	skew, slept time.Duration
	requests    atomic.Int32
	answer      http.HandlerFunc // replaces Discord unless it is nil
}

func onMachine(t *testing.T, test func(*machine)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		m := &machine{rig: &rig{t: t, answers: make(chan Answer, maxInFlight)}}
		client := NewClient(discordtest.Token, nil).LogTo(slog.New(slog.NewTextHandler(m.rig, nil)))
		client.OnClocks(func() time.Time { return time.Now().Add(-m.slept) }, func() time.Time { return time.Now().Add(m.skew) })
		m.Server, client.hold.next = discordtest.NewInBubble(t)
		m.serve(client, pong)
		m.app = m.responder.app
		m.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			m.requests.Add(1)
			if m.answer != nil {
				next = m.answer
			}
			next.ServeHTTP(w, r)
		})
		test(m)
	})
}

// expect checks the result of CheckedNow, and how many requests have been made so far.
func (m *machine) expect(offset time.Duration, wantErr error, requests int32) {
	m.t.Helper()
	now, err := m.app.CheckedNow(m.t.Context())
	if got := time.Until(now); got != offset || !errors.Is(err, wantErr) || m.requests.Load() != requests {
		m.t.Errorf("got %v from Discord's time, %v, after %d requests; want %v, %v, %d", got, err, m.requests.Load(), offset, wantErr, requests)
	}
}

func (m *machine) expectLoggedOnce(text string) {
	m.t.Helper()
	if strings.Count(m.log(), text) != 1 {
		m.t.Errorf("want %q once in:\n%s", text, m.log())
	}
}

func cutConnection(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func TestARightClockCostsARequestAMinuteAndNoneForAPlayer(t *testing.T) {
	onMachine(t, func(m *machine) {
		time.Sleep(time.Minute)
		m.expect(0, nil, 0)
		time.Sleep(time.Hour)
		if !m.app.Now().Equal(time.Now()) || m.app.ClockIsWrong() || m.requests.Load() != 0 {
			m.t.Errorf("got %v after %d requests", m.app.Now(), m.requests.Load())
		}
		m.expect(0, nil, 1)
		m.expect(0, nil, 1)
	})
}

func TestAClockThatJumpsIsCaughtAtOnceAndCorrected(t *testing.T) {
	for _, skew := range []time.Duration{week, -week, news.ClockTolerance + time.Second} {
		onMachine(t, func(m *machine) {
			m.skew = skew
			var callers sync.WaitGroup
			for range 20 {
				callers.Go(func() { m.expect(0, news.ErrWrongClock, 1) })
			}
			callers.Wait()
			time.Sleep(4500 * time.Millisecond)
			m.expect(0, news.ErrWrongClock, 1)
			time.Sleep(time.Second)
			m.expect(0, news.ErrWrongClock, 2)
			m.skew = news.ClockTolerance
			m.expect(news.ClockTolerance, nil, 2)
			m.expectLoggedOnce("correct the clock")
			m.expectLoggedOnce("agrees with Discord's again")
		})
	}
}

func TestAMachineThatHasSleptRecoversAtOnce(t *testing.T) {
	onMachine(t, func(m *machine) {
		time.Sleep(week)
		m.slept = week
		if !m.app.Now().Equal(time.Now()) || m.log() != "" {
			m.t.Errorf("got %v, and logged %q", m.app.Now(), m.log())
		}
		m.expect(0, nil, 1)
	})
}

func TestWithoutDiscordOnlyASteadyClockIsTrusted(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.answer = cutConnection
		time.Sleep(week)
		m.expect(0, nil, 1)
		m.skew = week
		m.expect(0, news.ErrWrongClock, 1)
		m.skew = 0
		m.expect(0, nil, 1)

		m.answer = func(w http.ResponseWriter, r *http.Request) {
			<-r.Context().Done()
			cutConnection(w, r)
		}
		time.Sleep(time.Minute)
		began := time.Now()
		m.expect(0, nil, 2)
		if waited := time.Since(began); waited != 1500*time.Millisecond {
			m.t.Errorf("waited for %v", waited)
		}
	})
}

func TestAReplyWithoutADateCountsAsAgreeing(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.answer = func(w http.ResponseWriter, _ *http.Request) { w.Header().Del("Date") }
		m.skew = week
		m.expect(week, nil, 1)
	})
}

func TestTheEndpointAnswersWhileTheClockIsWrong(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.skew = week
		m.listenInMemory()
		m.expectPong(m.ping())
	})
}

func TestARejectedTokenIsOnlyProbedUntilItIsAccepted(t *testing.T) {
	onMachine(t, func(m *machine) {
		m.answer = func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }
		_, _ = m.app.client.call(m.t.Context(), http.MethodPatch, "webhooks/1/expired/messages/@original", payload{})
		if m.app.TokenIsRejected() {
			m.t.Error("an interaction's token was taken for the bot's")
		}
		m.requests.Store(0)
		for range 3600 {
			if _, err := m.app.InServer(m.t.Context(), 1); news.FailureIn(err).Cause != news.BadToken {
				m.t.Fatalf("got %v", err)
			}
			time.Sleep(time.Second)
		}
		if !m.app.TokenIsRejected() || m.requests.Load() != 12 {
			m.t.Errorf("rejected: %v, after %d requests in an hour", m.app.TokenIsRejected(), m.requests.Load())
		}
		m.expectLoggedOnce("DISCORD_TOKEN was rejected")

		m.answer = nil
		m.expect(0, nil, 13)
		if m.app.TokenIsRejected() {
			m.t.Error("the token is still rejected")
		}
	})
}

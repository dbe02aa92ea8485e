package discord

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/discordtest"
)

// failFirstCallback lets fail answer the first callback in place of the fake.
func (r *rig) failFirstCallback(fail func(http.ResponseWriter, *http.Request, http.Handler)) {
	var failed atomic.Bool
	r.Intercept(func(w http.ResponseWriter, req *http.Request, next http.Handler) {
		if strings.HasSuffix(req.URL.Path, "/callback") && !failed.Swap(true) {
			fail(w, req, next)
		} else {
			next.ServeHTTP(w, req)
		}
	})
}

func TestAFirstResponseIsRetriedWhileThereIsTime(t *testing.T) {
	for name, fail := range map[string]func(http.ResponseWriter, *http.Request, http.Handler){
		"502": func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(http.StatusBadGateway) },
		"429": func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			http.Error(w, `{"retry_after":0.1}`, http.StatusTooManyRequests)
		},
		"429 from a proxy": func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			http.Error(w, "<html>slow down</html>", http.StatusTooManyRequests)
		},
		"cut": func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) },
	} {
		t.Run(name, func(t *testing.T) {
			onVirtualTime(t, pong, func(r *rig) {
				r.failFirstCallback(fail)
				r.expectPong(r.ping())
				if answer := <-r.answers; answer.Late {
					t.Errorf("got %+v", answer)
				}
			})
		})
	}
}

func TestAResponseAcceptedBehindA502GoesOnToItsFollowUp(t *testing.T) {
	two := func(context.Context, interaction.Request) interaction.Response {
		return interaction.Response{Messages: []interaction.Message{{Content: "one"}, {Content: "two"}}}
	}
	onVirtualTime(t, two, func(r *rig) {
		i := r.Command(user, "test ping")
		r.failFirstCallback(func(w http.ResponseWriter, req *http.Request, next http.Handler) {
			next.ServeHTTP(httptest.NewRecorder(), req)
			i.Forgive()
			w.WriteHeader(http.StatusBadGateway)
		})
		i.Send()
		if answer := <-r.answers; answer.Late || len(i.Reply().Messages) != 2 {
			t.Errorf("got %+v and %+v", answer, i.Reply())
		}
	})
}

// The fake fails the test if an acknowledgement takes more than three seconds.
func TestOnlyASlowAnswerIsDeferredAndNoneIsLate(t *testing.T) {
	for takes, deferred := range map[time.Duration]bool{0: false, 1900 * time.Millisecond: false, 2100 * time.Millisecond: true, 15 * time.Second: true} {
		slow := func(context.Context, interaction.Request) interaction.Response {
			time.Sleep(takes)
			return interaction.Response{Messages: []interaction.Message{{Content: "pong", Private: true}}}
		}
		for transport, open := range map[string]func(*rig){"gateway": func(*rig) {}, "HTTP": (*rig).listenInMemory} {
			onVirtualTime(t, slow, func(r *rig) {
				open(r)
				r.expectPong(r.ping())
				if answer := <-r.answers; answer.Late || answer.Deferred != deferred {
					t.Errorf("after %v over %s: got %+v", takes, transport, answer)
				}
			})
		}
	}
}

func TestFailuresAreLoggedWithoutAnyToken(t *testing.T) {
	onVirtualTime(t, pong, func(r *rig) {
		for _, fail := range []func(http.ResponseWriter, *http.Request){
			func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
			func(w http.ResponseWriter, req *http.Request) { http.Error(w, req.URL.Path, http.StatusBadGateway) },
			func(w http.ResponseWriter, req *http.Request) { http.Error(w, req.URL.Path, http.StatusNotFound) },
			func(w http.ResponseWriter, _ *http.Request) {
				http.Error(w, `{"retry_after":60}`, http.StatusTooManyRequests)
			},
		} {
			r.Intercept(func(w http.ResponseWriter, req *http.Request, _ http.Handler) { fail(w, req) })
			r.ping().Forgive()
			if answer := <-r.answers; !answer.Late {
				t.Errorf("a lost answer was not counted: %+v", answer)
			}
		}
		if log := r.log(); strings.Count(log, "not delivered") != 4 || strings.Contains(log, "secret") || strings.Contains(log, discordtest.Token) {
			t.Errorf("the log is:\n%s", log)
		}
	})
}

func TestAPanicIsLoggedOnceAndTheNextInteractionIsAnswered(t *testing.T) {
	r := newRig(t, func(ctx context.Context, req interaction.Request) interaction.Response {
		if req.User.ID != 1 {
			panic("a bug")
		}
		return pong(ctx, req)
	})
	r.connect()
	r.Command(discordtest.User{ID: 9, Channel: 3}, "test ping").Send().Forgive()
	r.expectPong(r.ping())
	r.responder.Drain()
	if strings.Count(r.log(), "a bug") != 1 {
		t.Errorf("the log is:\n%s", r.log())
	}
}

func TestWorkInFlightIsBoundedAndDrained(t *testing.T) {
	r := newRig(t, pong)
	release := make(chan struct{})
	var overloaded, finished atomic.Int32
	started := 0
	for range maxInFlight + 1 {
		if r.responder.start(func(over bool) {
			<-release
			if finished.Add(1); over {
				overloaded.Add(1)
			}
		}) {
			started++
		}
	}
	close(release)
	r.responder.Drain()
	if started != maxInFlight || finished.Load() != maxInFlight || overloaded.Load() != maxInFlight-maxWorking || r.responder.start(func(bool) {}) {
		t.Errorf("%d started, %d finished, %d were told to refuse", started, finished.Load(), overloaded.Load())
	}
}

package discord

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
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

func TestThePlayerIsToldWhyAReplyWasRefused(t *testing.T) {
	explain := func(obstacle interaction.Obstacle) interaction.Message {
		return interaction.Message{Content: fmt.Sprint("obstacle ", obstacle), Private: true}
	}
	bad := interaction.Message{Content: "bad", File: &interaction.File{Name: "a.json", Data: []byte("{}")}}
	fine := interaction.Message{Content: "fine", Rows: [][]interaction.Button{{{ID: "a", Label: "A", Style: interaction.Grey}}}}
	for obstacle, refusal := range map[interaction.Obstacle]discordtest.Refusal{
		interaction.Moderation:  {Status: http.StatusBadRequest, Code: 200000, Reason: "Message was blocked by automatic moderation"},
		interaction.UploadLimit: {Status: http.StatusForbidden, Code: 400001, Reason: "Access to file uploads has been limited"},
		interaction.BotsFault:   {Status: http.StatusBadRequest, Code: 50035, Reason: "Invalid Form Body"},
	} {
		notice := explain(obstacle).Content
		for name, tc := range map[string]struct {
			response interaction.Response
			want     []string
		}{
			"reply":     {interaction.Response{Messages: []interaction.Message{bad}}, []string{notice}},
			"follow-up": {interaction.Response{Messages: []interaction.Message{fine, bad}}, []string{"fine", notice}},
			"update":    {interaction.Response{Update: &bad, Messages: []interaction.Message{fine}}, []string{notice, "fine"}},
		} {
			tc.response.Explain, tc.response.Receipt = explain, "receipt"
			for _, takes := range []time.Duration{0, 5 * time.Second} {
				handle := func(_ context.Context, req interaction.Request) interaction.Response {
					if tc.response.Update != nil && req.Kind == interaction.KindCommand {
						return interaction.Response{Messages: []interaction.Message{fine}}
					}
					time.Sleep(takes)
					return tc.response
				}
				for transport, open := range map[string]func(*rig){"gateway": func(*rig) {}, "HTTP": (*rig).listenInMemory} {
					t.Run(fmt.Sprint(refusal.Code, " ", name, " ", takes, " ", transport), func(t *testing.T) {
						onVirtualTime(t, handle, func(r *rig) {
							open(r)
							r.RefuseFiles(refusal)
							i := r.ping()
							if tc.response.Update != nil {
								<-r.answers
								i = r.PressID(user, i.Await(1).Messages[0], "a").Send()
							}
							answer := <-r.answers
							var got []string
							for _, m := range i.Reply().Messages {
								got = append(got, m.Content)
							}
							if name == "follow-up" && takes > 0 {
								got = got[1:] // The receipt comes first.
							}
							isBug := obstacle == interaction.BotsFault
							if !slices.Equal(got, tc.want) || answer.Late || answer.Delivered != (name == "follow-up") || (answer.Invalid != nil) != isBug {
								t.Errorf("got %q and %+v", got, answer)
							}
						})
					})
				}
			}
		}
	}
}

func TestALargeFileIsDeferredSoThatItsUploadMayBeSlow(t *testing.T) {
	export := func(context.Context, interaction.Request) interaction.Response {
		file := &interaction.File{Name: "a.json", Data: make([]byte, 1<<20)}
		return interaction.Response{Messages: []interaction.Message{{Content: "data", File: file, Private: true}}}
	}
	onVirtualTime(t, export, func(r *rig) {
		r.Intercept(func(w http.ResponseWriter, req *http.Request, next http.Handler) {
			time.Sleep(time.Duration(req.ContentLength) * 5 * time.Microsecond)
			next.ServeHTTP(w, req)
		})
		i := r.ping()
		if answer := <-r.answers; answer.Late || !answer.Deferred || len(i.Reply().Messages[0].Files["a.json"]) != 1<<20 {
			t.Errorf("got %+v", answer)
		}
	})
}

func TestTheEndpointLearnsThatAutoModBlockedAUserInstall(t *testing.T) {
	onVirtualTime(t, pong, func(r *rig) {
		r.listenInMemory()
		r.RefuseMessages(func(discordtest.Message) *discordtest.Refusal {
			return &discordtest.Refusal{Status: http.StatusBadRequest, Code: 200000, Reason: "Message was blocked by automatic moderation"}
		})
		guest := user
		guest.UserInstall = true
		r.Command(guest, "test ping").Send().Forgive()
		if answer := <-r.answers; answer.Delivered || !strings.Contains(r.log(), "code 200000") {
			t.Errorf("got %+v, and the log is:\n%s", answer, r.log())
		}
	})
}

// The fake fails the test unless the first response to a choice is an update.
func TestAChoiceThatBringsANewMessageResetsItsMenuHoweverSlowItIs(t *testing.T) {
	for _, takes := range []time.Duration{0, 5 * time.Second} {
		handle := func(_ context.Context, req interaction.Request) interaction.Response {
			if req.OnMenu {
				time.Sleep(takes)
				return interaction.Response{Messages: []interaction.Message{{Content: "new", Private: true}}}
			}
			menu := &interaction.Select{CustomID: interaction.ButtonMenu, Options: []interaction.Item{{Value: "a", Label: "A"}}}
			return interaction.Response{Messages: []interaction.Message{{Content: "old", Select: menu}}}
		}
		onVirtualTime(t, handle, func(r *rig) {
			old := r.ping().Await(1).Messages[0]
			answer := r.Press(user, old, "A").Send().Await(1).Messages[0]
			if kept := r.Current(old); answer.Content != "new" || !answer.Private || kept.Content != "old" || len(kept.Items()) != 1 {
				t.Errorf("after %v the answer is %+v, under %+v", takes, answer, kept)
			}
		})
	}
}

package schedule_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
)

// sendThrough503 runs the timed work for three hours from a time. For the first half hour
// every new message is answered with 503, whether or not it arrives.
func sendThrough503(w *bottest.World, from string, arrives bool) {
	w.SetTime(from)
	start := w.Now()
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodPost || w.Now().Sub(start) >= 30*time.Minute {
			next.ServeHTTP(rw, r)
			return
		}
		if arrives {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		rw.WriteHeader(http.StatusServiceUnavailable)
	})
	for ; w.Now().Sub(start) < 3*time.Hour; w.Advance(time.Minute) {
		w.Check(w.Scheduler.Mend(w.T.Context()))
	}
}

func TestAPostAnsweredWith503ArrivesAndPingsOnce(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		arrives, blind bool
		posts          int
	}{
		"accepted":                  {arrives: true, posts: 1},
		"refused":                   {posts: 1},
		"refused, with no history":  {blind: true, posts: 1},
		"accepted, with no history": {arrives: true, blind: true, posts: 3},
	} {
		t.Run(name, func(t *testing.T) {
			w := scheduled(t)
			w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel), "time:09:00", "role:77")
			if tc.blind {
				w.Discord.DenyHistory()
			}
			sendThrough503(w, "2026-06-02T09:00:00Z", tc.arrives)
			posts := expectPosts(w, "2026-06-03T09:00:00Z", tc.posts+1)
			for i, post := range posts {
				if firstOfItsDay := i == 0 || i == tc.posts; (post.Pinged != "") != firstOfItsDay {
					t.Errorf("post %d pinged %q", i+1, post.Pinged)
				}
			}
		})
	}
}

func TestAReminderAnsweredWith503ArrivesOnce(t *testing.T) {
	t.Parallel()
	for _, arrives := range []bool{true, false} {
		t.Run(fmt.Sprint("arrives=", arrives), func(t *testing.T) {
			w := reminded(t, "remind:20:00")
			sendThrough503(w, "2026-06-01T20:00:00Z", arrives)
			expectDMs(w, "2026-06-02T19:00", 1)
			expectDMs(w, "2026-06-02T20:00", 2)
		})
	}
}

func TestAnEditWaitsAsLongAsDiscordAsks(t *testing.T) {
	t.Parallel()
	w := bottest.New(t)
	sprint := w.Run(alice, "clocks sprint")
	w.Advance(3 * time.Minute)
	allowedAt := w.Now().Add(100 * time.Second)
	var refused atomic.Int32
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodPatch || !w.Now().Before(allowedAt) {
			next.ServeHTTP(rw, r)
			return
		}
		refused.Add(1)
		http.Error(rw, `{"retry_after": 100}`, http.StatusTooManyRequests)
	})
	for ; w.Now().Before(allowedAt.Add(10 * time.Second)); w.Advance(time.Second) {
		_ = w.Scheduler.Refresh(t.Context()) // It reports the wait as a failure.
	}
	if refused.Load() != 1 {
		t.Errorf("Discord refused %d edits", refused.Load())
	}
	bottest.Says(t, w.Discord.Current(sprint), "Time is up")
}

// failFor answers every request with a status for a while, whether or not it takes effect.
func failFor(w *bottest.World, status int, lasts time.Duration, applies bool) {
	ends := w.Now().Add(lasts)
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if !w.Now().Before(ends) {
			next.ServeHTTP(rw, r)
			return
		}
		if applies {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		rw.WriteHeader(status)
	})
}

func TestThePostItsChampionsAndAReminderOutlastGatewayErrors(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusBadGateway, http.StatusGatewayTimeout} {
		for _, applies := range []bool{true, false} {
			t.Run(fmt.Sprint(status, " applies=", applies), func(t *testing.T) {
				w := withPrize(t)
				play(w, alice, "classic", 0)
				w.Run(alice, "clocks settings", "remind:09:00")
				w.SetTime("2026-06-08T09:00:00Z")
				failFor(w, status, 150*time.Second, applies)
				workFor(w, 6*time.Minute, 5*time.Second)
				bottest.Says(t, expectPosts(w, "2026-06-08T09:06:30Z", 2)[1], "8 June 2026", "**Alice** won last week")
				expectDMs(w, "2026-06-08T09:30", 1)
				expectHolders(w, alice)
				bottest.Says(t, w.Run(admin, "clocks-admin status"), "!⚠️")
			})
		}
	}
}

func TestAnUnconfirmedPostIsFoundBehindAPageOfOtherMessages(t *testing.T) {
	w := scheduled(t)
	const others = 110
	w.SetTime("2026-06-02T08:58:00Z")
	for _, u := range players(others) {
		u.Channel = postChannel
		bottest.Publicly(t, w.Run(u, "clocks coop"))
	}
	onPosts(w, acceptBehind502)
	expectPosts(w, "2026-06-02T09:00:00Z", others+1)
	w.Discord.Intercept(nil)
	expectPosts(w, "2026-06-02T09:10:00Z", others+1)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "!⚠️")
}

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
		"accepted, with no history": {arrives: true, blind: true, posts: 4},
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
		if !w.Now().Before(allowedAt) {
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

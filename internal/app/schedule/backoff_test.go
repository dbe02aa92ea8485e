package schedule_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// noteRequests returns a function that lists the times of the requests with a method, apart from answers to interactions.
// It replaces any middleware.
func noteRequests(w *bottest.World, method string) func() []time.Time {
	var mu sync.Mutex
	var times []time.Time
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == method && !strings.Contains(r.URL.Path, "/interactions/") {
			mu.Lock()
			times = append(times, w.Now())
			mu.Unlock()
		}
		next.ServeHTTP(rw, r)
	})
	return func() []time.Time {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(times)
	}
}

func TestALastingRefusalIsTriedEverMoreSeldomHoweverManyPlay(t *testing.T) {
	t.Parallel()
	for method, refuse := range map[string]func(*bottest.World){
		http.MethodPatch: func(w *bottest.World) { w.Discord.RefusePosts(postChannel, 50013) },
		http.MethodDelete: func(w *bottest.World) {
			denyRoles(w)
			hide(w, alice)
		},
	} {
		t.Run(method, func(t *testing.T) {
			w := crowned(t)
			refuse(w)
			attempts := noteRequests(w, method)
			for i, u := range players(48) {
				w.SeedSolves([]discordtest.User{u}, 0)
				workAfter(w, 4*time.Minute)
				if i == 24 {
					w.Restart()
				}
			}
			tried := attempts()
			if len(tried) < 4 {
				t.Errorf("it tried only at %v", tried)
			}
			for i := 1; i < len(tried); i++ {
				least := max(10*time.Minute, tried[i-1].Sub(tried[0])) - time.Second // Pacing may delay a request a little.
				if waited := tried[i].Sub(tried[i-1]); waited < least {
					t.Errorf("attempt %d came after %v, want at least %v", i+1, waited, least)
				}
			}
		})
	}
}

func TestAPostIsTriedEveryFiveMinutesInALongOutage(t *testing.T) {
	w := scheduled(t)
	w.SetTime("2026-06-02T09:00:00Z")
	var refused atomic.Int32
	onPosts(w, func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
		refused.Add(1)
		rw.WriteHeader(http.StatusBadGateway)
	})
	workFor(w, 10*time.Minute, 5*time.Second)
	if n := refused.Swap(0); n > 8 {
		t.Errorf("the first ten minutes drew %d requests", n)
	}
	workFor(w, time.Hour, 30*time.Second)
	if n := refused.Load(); n < 10 || n > 12 {
		t.Errorf("the next hour drew %d requests", n)
	}
}

// Discord bans an address that draws 10,000 refusals in ten minutes, which is about 17 a second.
func TestRefusalsInManyServersStayFarBelowDiscordsLimit(t *testing.T) {
	t.Parallel()
	const servers, atOnce, perSecond = 300, 43, 8
	w := bottest.New(t)
	scheduleServers(w, servers, game.Zone{}, news.UsualTime)
	for channel := range int64(servers) {
		w.Discord.RefusePosts(channel+1, 50013)
	}
	attempts := noteRequests(w, http.MethodPost)
	nextPost(w)
	workAfter(w, time.Hour)
	tried := attempts()
	if took := tried[len(tried)-1].Sub(tried[0]); len(tried) != servers || took < (servers-atOnce)/perSecond*time.Second {
		t.Errorf("%d refusals came in %v", len(tried), took)
	}
}

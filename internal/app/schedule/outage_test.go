package schedule_test

import (
	"net/http"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/storetest"
)

func TestEveryServerGetsItsOnePostAfterAnOutage(t *testing.T) {
	t.Parallel()
	const servers = 60
	for status, lasts := range map[int]time.Duration{429: 20 * time.Second, 403: 20 * time.Second, 503: 135 * time.Second} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t)
			scheduleServers(w, servers, game.Zone{}, news.UsualTime)
			w.Scheduler.InFlight = 32
			w.SetTime("2026-06-02T09:00:00Z")
			refused := w.Discord.Outage(status, lasts)
			for over := w.Now().Add(lasts); w.Now().Before(over.Add(lasts + 20*time.Second)); w.Advance(time.Second) {
				if !w.Now().Before(over) { // The injected clock outruns requests in flight, and the fake would count them together.
					w.Scheduler.InFlight = 1
				}
				w.Check(w.Scheduler.Mend(t.Context()))
			}
			if n := refused.Load(); n == 0 || n >= 2*servers || lasts < time.Minute && n >= 40 {
				t.Errorf("it drew %d requests", n)
			}
			expectOnePostEach(w, servers)
		})
	}
}

func TestAPostUnsentByMidnightIsReported(t *testing.T) {
	w := scheduled(t)
	w.Discord.Outage(http.StatusServiceUnavailable, 36*time.Hour)
	expectPosts(w, "2026-06-02T09:00:00Z", 0)
	expectPosts(w, "2026-06-02T23:59:50Z", 0)
	expectPosts(w, "2026-06-03T00:05:00Z", 0)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "before the day ended", "is **on**")
	expectPosts(w, "2026-06-03T09:00:00Z", 1)
}

func TestAPostThatMayHaveArrivedIsNotRepeatedAfterABan(t *testing.T) {
	w := scheduled(t)
	onPosts(w, acceptBehind502)
	expectPosts(w, "2026-06-02T09:00:00Z", 1)
	w.Discord.Outage(http.StatusTooManyRequests, 10*time.Minute)
	expectPosts(w, "2026-06-02T09:00:30Z", 1)
	expectPosts(w, "2026-06-02T09:20:00Z", 1)
}

func TestScheduleSaysHowToAddABotThatIsNoMember(t *testing.T) {
	t.Parallel()
	w := bottest.New(t)
	visitor := admin
	visitor.UserInstall = true
	bottest.Privately(t, w.Run(visitor, "clocks-admin schedule", "channel:5", "time:09:00"), "not a member", w.App.InviteURL())
	w.Discord.RemoveBot(admin.Guild)
	bottest.Privately(t, w.Run(admin, "clocks-admin schedule", "channel:5", "time:09:00"), "not a member", w.App.InviteURL())
	if servers := storetest.Dump(t, w.Location)["servers"]; len(servers) != 0 {
		t.Errorf("got %v", servers)
	}
}

func TestAServerInUseIsKeptThoughDiscordNeverListsIt(t *testing.T) {
	w := scheduled(t)
	purgeDaily(w, 20)
	w.Run(admin, "clocks help")
	for _, days := range []int{1, 29} {
		if servers := purgeDaily(w, days)["servers"]; len(servers) != 1 {
			t.Fatalf("on %v it is gone", w.Now())
		}
	}
	if servers := purgeDaily(w, 1)["servers"]; len(servers) != 0 {
		t.Errorf("an unused server is kept: %v", servers)
	}
}

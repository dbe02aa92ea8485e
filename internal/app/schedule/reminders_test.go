package schedule_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/app/schedule"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// reminded returns a world in which Alice has had her first DM, at noon on 2026-06-01.
func reminded(t *testing.T, options ...string) *bottest.World {
	t.Helper()
	t.Parallel()
	w := bottest.New(t)
	bottest.Privately(t, w.Run(alice, "clocks settings", options...), "Reminder: **")
	return w
}

func expectDMs(w *bottest.World, at string, want int) []discordtest.Message {
	w.T.Helper()
	w.SetTime(at + ":00Z")
	w.Check(w.Scheduler.Mend(w.T.Context()))
	dms := w.Discord.Channel(discordtest.DMChannel(alice), 0)[1:]
	if len(dms) != want {
		w.T.Fatalf("at %s there are %d reminders, want %d", at, len(dms), want)
	}
	return dms
}

func TestOneReminderADayUnlessPlayedOrLate(t *testing.T) {
	w := reminded(t, "remind:20:00")
	expectDMs(w, "2026-06-01T19:59", 0)
	expectDMs(w, "2026-06-01T20:00", 1)
	w.Restart()
	w.Run(alice, "clocks settings", "remind:off")
	w.Run(alice, "clocks settings", "remind:9pm") // From here on, the count includes the DM that confirms the reminder.
	expectDMs(w, "2026-06-01T21:00", 2)
	w.SetTime("2026-06-02T08:00:00Z")
	w.Press(alice, w.Run(alice, "clocks daily", "variant:wild"), "1")
	expectDMs(w, "2026-06-02T21:00", 2)
	expectDMs(w, "2026-06-03T23:00", 2)
	w.SetTime("2026-06-04T08:00:00Z")
	w.Run(alice, "clocks settings", "timezone:Tokyo")
	dm := expectDMs(w, "2026-06-04T12:00", 3)[2]
	bottest.Says(t, w.Press(alice, dm, "Stop reminders"), "**off**")
	expectDMs(w, "2026-06-06T12:00", 3)
}

func TestOpeningADailyWithoutAPressKeepsTheReminder(t *testing.T) {
	w := reminded(t, "remind:20:00")
	w.Run(alice, "clocks daily")
	w.Run(alice, "clocks daily", "variant:wild")
	expectDMs(w, "2026-06-01T20:00", 1)
}

func TestAReminderStaysInTheZoneThatItWasConfirmedIn(t *testing.T) {
	w := reminded(t, "remind:20:00")
	w.Run(admin, "clocks-admin timezone", "timezone:Berlin")
	w.Solve(alice, w.Run(alice, "clocks daily"))
	bottest.Says(t, w.Run(alice, "clocks settings"), "**20:00** in `UTC`")
	expectDMs(w, "2026-06-02T19:59", 0)
	expectDMs(w, "2026-06-02T20:00", 1)
}

func TestRemindersSurviveDaylightSaving(t *testing.T) {
	w := reminded(t, "remind:02:30", "timezone:Berlin")
	expectDMs(w, "2026-10-25T00:30", 1)
	expectDMs(w, "2026-10-25T01:30", 1)
	expectDMs(w, "2027-03-28T01:00", 2)
}

func TestTwoReplicasSendOneReminder(t *testing.T) {
	w := reminded(t, "remind:20:00")
	w.SetTime("2026-06-01T20:00:00Z")
	var replicas errgroup.Group
	for range 2 {
		config := w.Scheduler.Config
		config.Store = storetest.Open(t, w.Location)
		replicas.Go(func() error { return schedule.New(config).Mend(t.Context()) })
	}
	w.Check(replicas.Wait())
	expectDMs(w, "2026-06-01T20:10", 1)
	if n := w.Discord.PostRequests(); n != 2 {
		t.Errorf("%d requests, want the first DM and one more", n)
	}
}

func TestRemindersStopAfterSevenAreIgnored(t *testing.T) {
	w := reminded(t, "remind:20:00")
	for date := 1; date <= 9; date++ {
		expectDMs(w, fmt.Sprintf("2026-06-%02dT20:00", date), min(date, 7))
	}
	bottest.Says(t, w.Run(alice, "clocks settings"), "seven")
}

func TestClosedDMsAreTriedOnce(t *testing.T) {
	w := reminded(t, "remind:20:00")
	w.Discord.RefusePosts(discordtest.DMChannel(alice), 50007)
	expectDMs(w, "2026-06-01T20:00", 0)
	expectDMs(w, "2026-06-02T20:00", 0)
	if n := w.Discord.PostRequests(); n != 2 {
		t.Errorf("%d requests, want the first DM and one more", n)
	}
	bottest.Says(t, w.Run(alice, "clocks settings"), "closed")
	bottest.Says(t, w.Run(alice, "clocks settings", "remind:9am"), "closed")
}

func TestAReminderTakesTheServersZoneAndIsRetriedIfTurnedAway(t *testing.T) {
	t.Parallel()
	w := bottest.New(t)
	w.Run(admin, "clocks-admin timezone", "timezone:Berlin")
	bottest.Says(t, w.Run(alice, "clocks settings", "remind:soon"), "soon", "!Saved")
	w.Run(alice, "clocks settings", "remind:20:00")
	onPosts(w, func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
		rw.WriteHeader(http.StatusServiceUnavailable)
	})
	expectDMs(w, "2026-06-01T18:00", 0)
	w.Discord.Intercept(nil)
	expectDMs(w, "2026-06-01T18:01", 1)
}

// The fake fails the test above 50 requests a second.
func TestACrowdOfRemindersKeepsTheRateAndLetsPostsThrough(t *testing.T) {
	remindCrowd(scheduled(t), 300)
}

// BenchmarkTenThousandReminders reports how long they take on the injected clock.
func BenchmarkTenThousandReminders(b *testing.B) {
	for b.Loop() {
		w := bottest.New(b)
		w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel), "time:09:00")
		b.ReportMetric(remindCrowd(w, 10_000).Seconds(), "clock-s")
	}
}

// remindCrowd has so many reminders fall due just before a daily post.
func remindCrowd(w *bottest.World, crowd int) time.Duration {
	t := w.T
	storetest.Exec(t, storetest.Connect(t, w.Location), fmt.Sprintf(`
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
		INSERT INTO reminders (user_id, channel_id, time_of_day, locale, due_at, last, ignored, stopped) SELECT i, 1000, 539, 'en-US', 1, 0, 0, '' FROM n`, crowd))
	storetest.Exec(t, storetest.Connect(t, w.Location), `INSERT INTO duties (task, subject_id, due_at) SELECT 'reminder', user_id, due_at FROM reminders`)
	w.SetTime("2026-06-02T08:59:58Z")
	began, before := w.Now(), make(chan int, 1)
	onPosts(w, func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Path == fmt.Sprintf("/api/v10/channels/%d/messages", postChannel) {
			before <- w.Discord.PostRequests()
		}
		next.ServeHTTP(rw, r)
	})
	w.Check(w.Scheduler.Mend(t.Context()))
	if n := len(w.Discord.Channel(1000, 0)); n != crowd || len(before) != 1 || <-before > 130 {
		t.Errorf("%d reminders of %d, or the post waited for them", n, crowd)
	}
	return w.Now().Sub(began)
}

func TestThePostPingsItsRoleAndThePreviewNobody(t *testing.T) {
	w := scheduled(t)
	schedule := func(options ...string) discordtest.Message {
		return w.Run(admin, "clocks-admin schedule", append(options, "time:09:00")...)
	}
	bottest.Says(t, schedule("channel:5", fmt.Sprint("role:", bottest.Guild)), "Nothing was changed")
	bottest.Says(t, schedule("channel:5=19456=thread"), "Send Messages in Threads")
	bottest.Says(t, schedule(fmt.Sprintf("channel:5=%d=thread", int64(1<<38|1<<14|1<<10)), "role:77"), "<@&77>")
	post := expectPosts(w, "2026-06-02T09:00:00Z", 1)[0]
	if post.Pinged != "77" {
		t.Errorf("the post pinged %q", post.Pinged)
	}
	bottest.Privately(t, w.Run(admin, "clocks-admin preview"), post.Text(), "<@&77>")
	schedule("channel:5")
	bottest.Says(t, expectPosts(w, "2026-06-03T09:00:00Z", 2)[1], "!<@&")
}

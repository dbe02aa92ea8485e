package commands_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
)

func TestWhileTheClockIsWrongNoDailyIsDealtButTheRestWorks(t *testing.T) {
	for _, skew := range []time.Duration{7 * day, -7 * day} {
		t.Run(skew.String(), func(t *testing.T) {
			w := start(t)
			w.KeepLog()
			begun := w.Run(alice, "clocks daily")
			w.SkewClock(skew)
			bottest.Privately(t, w.Run(bob, "clocks daily"), "My clock is wrong", "daily puzzle")
			bottest.Privately(t, w.Run(alice, "clocks settings", "timezone:Kiritimati"), "My clock is wrong", "time zone")
			says(t, w.Solve(alice, begun), "Clocks #883", "10 points")
			says(t, w.Solve(bob, w.Run(bob, "clocks play", sample)), "Solved at par")
			asking := w.Press(alice, w.Run(alice, "clocks privacy"), "Delete")
			says(t, w.Press(alice, asking, "Delete my data"), "Your data is deleted")
			if log := w.TakeLog(); len(log) != 1 || !strings.Contains(log[0], "correct the clock") {
				t.Errorf("the log is %q", log)
			}

			w.SkewClock(0)
			says(t, w.Run(bob, "clocks daily"), "Clocks #883")
		})
	}
}

func TestFiveSecondsOfAWrongClockNeitherPostNorCrown(t *testing.T) {
	for _, skew := range []time.Duration{2 * day, 7 * day, 365 * day} {
		t.Run(skew.String(), func(t *testing.T) {
			w := start(t)
			w.KeepLog()
			w.Run(bottest.Admin(), "clocks-admin schedule", fmt.Sprint("channel:", bottest.Channel), "time:09:00")
			solveDaily(w, alice)
			w.SkewClock(skew)
			for range 5 {
				for _, err := range []error{w.Scheduler.Mend(t.Context()), w.Scheduler.Purge(t.Context())} {
					if !errors.Is(err, news.ErrWrongClock) {
						t.Errorf("got %v", err)
					}
				}
				w.Run(alice, "clocks leaderboard")
				w.Advance(time.Second)
			}
			w.SkewClock(0)

			for days := 1; days <= 7; days++ {
				w.Advance(day)
				before := len(w.Discord.Channel(bottest.Channel, 0))
				w.Check(w.Scheduler.Mend(t.Context()))
				posts := w.Discord.Channel(bottest.Channel, 0)[before:]
				if len(posts) != 1 {
					t.Fatalf("day %d has %d posts", days, len(posts))
				}
				if days <= 2 {
					solveDaily(w, bob)
				}
				if days == 7 {
					says(t, posts[0], "**Bob** won last week", "!Alice")
				}
			}
		})
	}
}

func TestStatusSaysThatTheTokenIsRejected(t *testing.T) {
	w := start(t)
	w.KeepLog()
	const warning = "no longer accepts my token"
	w.Discord.Outage(http.StatusUnauthorized, 2*time.Minute)
	w.Advance(90 * time.Second)
	w.Check(w.Scheduler.Mend(t.Context()))
	w.Advance(time.Minute)
	says(t, w.Run(bottest.Admin(), "clocks-admin status"), warning)

	w.Advance(5 * time.Minute)
	w.Check(w.Scheduler.Mend(t.Context()))
	says(t, w.Run(bottest.Admin(), "clocks-admin status"), "!"+warning)
}

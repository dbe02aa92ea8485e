package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

const (
	postChannel = 5
	day         = 24 * time.Hour
)

var alice, bob, admin = bottest.User(1, "Alice"), bottest.User(2, "Bob"), bottest.Admin()

// scheduled returns a world whose server posts at 09:00 in UTC, first on 2026-06-02.
func scheduled(t *testing.T) *bottest.World {
	t.Helper()
	t.Parallel()
	w := bottest.New(t)
	w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel), "time:09:00")
	return w
}

// expectPosts does the timed work at a time, and checks how many posts there then are in all.
func expectPosts(w *bottest.World, at string, want int) []discordtest.Message {
	w.T.Helper()
	w.SetTime(at)
	w.Check(w.Scheduler.Mend(w.T.Context()))
	posts := w.Discord.Channel(postChannel, 0)
	if len(posts) != want {
		w.T.Fatalf("at %s there are %d posts, want %d", at, len(posts), want)
	}
	return posts
}

// scheduleServers turns the post on in so many servers. Each posts in the channel that has its own id.
func scheduleServers(w *bottest.World, servers game.GuildID, zone game.Zone, at game.TimeOfDay) {
	w.T.Helper()
	var seeding errgroup.Group
	seeding.SetLimit(32)
	for id := range servers {
		seeding.Go(func() error {
			_, err := w.Store.UpdateServer(w.T.Context(), id+1, func(s news.Server) news.Server {
				return s.MoveTo(zone, w.Now()).TurnOn(news.Plan{Channel: game.ChannelID(id + 1), Locale: "en-US"}, at, w.Now())
			}, news.SendPost)
			return err
		})
	}
	w.Check(seeding.Wait())
	w.Check(w.Scheduler.Mend(w.T.Context()))
}

func expectOnePostEach(w *bottest.World, servers int64) {
	w.T.Helper()
	for channel := range servers {
		if posts := w.Discord.Channel(channel+1, 0); len(posts) != 1 {
			w.T.Fatalf("server %d got %d posts", channel+1, len(posts))
		}
	}
}

// onPosts puts middleware in front of the daily posts alone.
func onPosts(w *bottest.World, middleware func(http.ResponseWriter, *http.Request, http.Handler)) {
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.Contains(r.URL.Path, "/channels/") {
			middleware(rw, r, next)
		} else {
			next.ServeHTTP(rw, r)
		}
	})
}

func TestThePostShowsYesterdayAndInvitesToToday(t *testing.T) {
	w := scheduled(t)
	w.SeedSolves([]discordtest.User{alice, bob}, 0)
	w.SeedSolves([]discordtest.User{bottest.User(3, "Carol")}, 2)
	expectPosts(w, "2026-06-02T08:59:59Z", 0)
	post := expectPosts(w, "2026-06-02T09:00:00Z", 1)[0]
	bottest.Publicly(t, post, "Clocks #884", "Par 5", "3 played, and 2 made par", "At par: **Alice** and **Bob**", "!8 points")

	w.Solve(bob, w.Open(bob, post, "Play"))
	bottest.Says(t, expectPosts(w, "2026-06-03T09:00:00Z", 2)[1], "1 played", "Server streak: 2 days")
	bottest.Says(t, expectPosts(w, "2026-06-04T09:00:00Z", 3)[2], "Nobody here played", "!Server streak")
	w.Run(admin, "clocks-admin off")
	expectPosts(w, "2026-06-05T09:00:00Z", 3)
}

func TestRestartsAndOutagesGiveOnePostADay(t *testing.T) {
	w := scheduled(t)
	expectPosts(w, "2026-06-02T09:00:00Z", 1)
	w.Restart()
	expectPosts(w, "2026-06-02T09:01:00Z", 1)
	for range 3 {
		w.Discord.RepeatReady()
		expectPosts(w, "2026-06-02T09:10:00Z", 1)
	}

	expectPosts(w, "2026-06-03T08:55:00Z", 1)
	w.Restart()
	expectPosts(w, "2026-06-03T09:10:00Z", 2)

	w.Restart() // If a whole day was missed, its post is not sent later.
	expectPosts(w, "2026-06-07T08:00:00Z", 2)
	bottest.Says(t, expectPosts(w, "2026-06-07T23:00:00Z", 3)[2], "7 June 2026")
}

func TestNoChangeOfSettingsPostsADateTwice(t *testing.T) {
	w := scheduled(t)
	expectPosts(w, "2026-06-02T09:00:00Z", 1)
	w.Run(admin, "clocks-admin off")
	w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel), "time:10:00")
	expectPosts(w, "2026-06-02T10:00:00Z", 1)
	w.Run(admin, "clocks-admin timezone", "timezone:Los Angeles")
	expectPosts(w, "2026-06-02T10:00:00-07:00", 1)
	expectPosts(w, "2026-06-03T10:00:00-07:00", 2)
}

func acceptBehind502(rw http.ResponseWriter, r *http.Request, next http.Handler) {
	next.ServeHTTP(httptest.NewRecorder(), r)
	rw.WriteHeader(http.StatusBadGateway)
}

func TestAPostThatWasAcceptedBehindA502IsNotRepeated(t *testing.T) {
	w := scheduled(t)
	onPosts(w, acceptBehind502)
	expectPosts(w, "2026-06-02T09:00:00Z", 1)
	expectPosts(w, "2026-06-02T09:00:30Z", 1)
	w.Discord.Intercept(nil)
	expectPosts(w, "2026-06-02T09:01:00Z", 1)
	expectPosts(w, "2026-06-02T09:10:00Z", 1)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "!failed")
}

func TestAPostStaysOwedUntilDiscordConfirmsIt(t *testing.T) {
	w := scheduled(t)
	fail := func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) { rw.WriteHeader(http.StatusBadGateway) }
	onPosts(w, fail)
	expectPosts(w, "2026-06-02T09:00:00Z", 0)
	w.Discord.Intercept(nil)
	expectPosts(w, "2026-06-02T09:01:50Z", 1)

	onPosts(w, fail)
	expectPosts(w, "2026-06-03T09:00:00Z", 1)
	expectPosts(w, "2026-06-03T23:00:00Z", 1)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "keep trying until midnight", "is **on**")
	w.Discord.Intercept(nil)
	expectPosts(w, "2026-06-03T23:05:01Z", 2)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "!failed")
}

func TestAChannelThatRefusesIsTriedAgainEachDayAndHoldsUpNoOther(t *testing.T) {
	w := scheduled(t)
	causes := map[int]string{10003: "no longer exists", 10004: "no longer exists", 50001: "lack permission", 50013: "lack permission", 50083: "locked", 160005: "locked"}
	adminOf := func(code int) discordtest.User {
		u := admin
		u.Guild = int64(code) // These come before the one that accepts.
		return u
	}
	for code := range causes {
		w.Run(adminOf(code), "clocks-admin schedule", fmt.Sprint("channel:", code), "time:09:00", "role:77")
		w.Discord.RefusePosts(int64(code), code)
	}
	for days := 1; days <= 3; days++ {
		expectPosts(w, fmt.Sprintf("2026-06-%02dT09:00:00Z", days+1), days)
		workFor(w, 20*time.Hour, 2*time.Hour)
		if got, want := w.Discord.PostRequests(), days*(len(causes)+1); got != want {
			t.Errorf("after %d days, %d posts were tried, want %d", days, got, want)
		}
	}
	for code, cause := range causes {
		bottest.Privately(t, w.Run(adminOf(code), "clocks-admin status"), "is **on**", cause)
		w.Discord.RefusePosts(int64(code), 0)
	}
	expectPosts(w, "2026-06-05T09:00:00Z", 4)
	for code := range causes {
		if posts := w.Discord.Channel(int64(code), 0); len(posts) != 1 || posts[0].Pinged != "77" {
			t.Errorf("after error %d ended, the channel holds %+v", code, posts)
		}
		bottest.Says(t, w.Run(adminOf(code), "clocks-admin status"), "!failed")
	}
}

// The fake fails the test at more than 50 requests in a second of the clock.
// A bot that starts after the posting time looks in each channel before it posts, so the second half is slower.
func TestTwoThousandServersGetOnePostEachWithinTwoMinutesAcrossARestart(t *testing.T) {
	t.Parallel()
	servers, within := 2000, 2*time.Minute
	if testing.Short() { // This is the same pace, after the 10 s for which the stopped bot keeps its lease.
		servers, within = 200, 21*time.Second
	}
	newYork := input.Zones("New York")[0]
	for _, tc := range []struct {
		at       game.TimeOfDay
		eve, due string
	}{
		{2*60 + 30, "2026-03-07T12:00:00-05:00", "2026-03-08T03:00:00-04:00"}, // 02:30 is skipped.
		{1*60 + 30, "2026-10-31T12:00:00-04:00", "2026-11-01T01:30:00-04:00"}, // 01:30 comes twice.
	} {
		t.Run(tc.due, func(t *testing.T) {
			t.Parallel()
			w := bottest.New(t)
			w.SetTime(tc.eve)
			w.Restart() // The bot must have started before the posts fall due.
			scheduleServers(w, game.GuildID(servers), newYork, tc.at)
			board := w.Run(alice, "clocks play")

			// Halfway, a post is held while somebody plays, and then the bot stops.
			var sent atomic.Int32
			halfway, resume := make(chan struct{}), make(chan struct{})
			onPosts(w, func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
				if int(sent.Add(1)) == servers/2 {
					close(halfway)
					<-resume
				}
				next.ServeHTTP(rw, r)
			})
			w.SetTime(tc.due)
			due := w.Now()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			stopped := make(chan error)
			go func() { stopped <- w.Scheduler.Mend(ctx) }()
			<-halfway
			if reply := w.Do(w.Discord.Press(alice, board, "Hint")); reply.Update == nil {
				t.Errorf("a press was not answered while a post was held: %+v", reply)
			}
			stop()
			close(resume)
			if err := <-stopped; err != nil && !errors.Is(err, context.Canceled) {
				t.Fatalf("stopping gave %v", err)
			}
			w.Restart()
			posts := noteRequests(w, http.MethodPost)
			workFor(w, time.Minute, time.Second)
			if rest := posts(); int(sent.Load())+len(rest) != servers || rest[len(rest)-1].Sub(due) >= within {
				t.Errorf("%d posts were followed by %d, until %v", sent.Load(), len(rest), rest[len(rest)-1])
			}
			workAfter(w, time.Hour)
			expectOnePostEach(w, int64(servers))
		})
	}
}

func TestAPostThatIsSentAfterARestartIsNotEdited(t *testing.T) {
	w := scheduled(t)
	w.SetTime("2026-06-02T09:30:00Z")
	w.Restart()
	edits := noteRequests(w, http.MethodPatch)
	expectPosts(w, "2026-06-02T09:30:00Z", 1)
	expectPosts(w, "2026-06-02T10:00:00Z", 1)
	if len(edits()) != 0 {
		t.Errorf("it was edited at %v", edits())
	}
}

package schedule_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

var carol = bottest.User(3, "Carol")

func players(n int) (users []discordtest.User) {
	for i := range n {
		users = append(users, bottest.User(100+i, fmt.Sprintf("Player%02d", i)))
	}
	return users
}

// play has a player solve a daily after so many wrong presses, and returns its ending.
func play(w *bottest.World, u discordtest.User, variant string, wrong int) discordtest.Message {
	w.T.Helper()
	return playAfter(w, u, variant, wrong, 0)
}

// playAfter is play with a wait before the first press.
func playAfter(w *bottest.World, u discordtest.User, variant string, wrong int, wait time.Duration) discordtest.Message {
	w.T.Helper()
	m := w.Run(u, "clocks daily", "variant:"+variant)
	w.Advance(wait)
	for range wrong {
		key, _ := m.Button(bottest.Wasted(w.T, m)) // It may be crossed out by now.
		m = w.Press(u, *w.Do(w.Discord.PressID(u, m, key.ID)).Update, "Undo")
	}
	return w.Solve(u, m)
}

// nextPost moves on to the next 09:00 in UTC, does the timed work, and returns the latest post.
func nextPost(w *bottest.World) discordtest.Message {
	w.T.Helper()
	w.SetTime(w.Now().Add(15 * time.Hour).Truncate(day).Add(9 * time.Hour).Format(time.RFC3339))
	return workAfter(w, 0)
}

func workAfter(w *bottest.World, wait time.Duration) discordtest.Message {
	w.T.Helper()
	w.Advance(wait)
	w.Check(w.Scheduler.Mend(w.T.Context()))
	posts := w.Discord.Channel(postChannel, 0)
	if len(posts) == 0 {
		return discordtest.Message{}
	}
	return posts[len(posts)-1]
}

// workFor does the timed work again and again for a while.
func workFor(w *bottest.World, lasts, every time.Duration) {
	w.T.Helper()
	for ends := w.Now().Add(lasts); w.Now().Before(ends); w.Advance(every) {
		w.Check(w.Scheduler.Mend(w.T.Context()))
	}
}

// vanishings are the ways in which Alice may stop being listed in her server.
var vanishings = map[string]func(*bottest.World){
	"hidden":   func(w *bottest.World) { hide(w, alice) },
	"unlisted": func(w *bottest.World) { w.Run(alice, "clocks settings", "listed:false") },
	"deleted":  func(w *bottest.World) { deleteData(w, alice) },
}

func hide(w *bottest.World, u discordtest.User) discordtest.Message {
	return w.Run(admin, "clocks-admin hide", fmt.Sprintf("user:%d=%s", u.ID, u.Name))
}

func deleteData(w *bottest.World, u discordtest.User) {
	w.Press(u, w.Run(u, "clocks privacy"), "Delete", "Delete my data")
}

func TestThePostNamesMilestonesOnce(t *testing.T) {
	w := scheduled(t)
	play(w, alice, "classic", 0)
	play(w, alice, "wild", 0)
	play(w, bob, "classic", 2)
	bottest.Publicly(t, nextPost(w), "First time at par: **Alice**\n", "First puzzle solved: **Bob**\n", "Classic: 2 played, and 1 made par.", "Wild: 1 played", "At par: **Alice**\n")
	for days := 2; days <= 8; days++ {
		play(w, alice, "classic", 1)
		play(w, bob, "wild", 0)
		post := nextPost(w)
		streak := map[int]string{7: "streak of 7 days: **Alice**", 8: "streak of 7 days: **Bob**"}[days]
		if strings.Contains(post.Text(), "Reached a streak") != (streak != "") || strings.Contains(post.Text(), "First time at par: **Bob**") != (days == 2) {
			t.Errorf("after %d days the post is:\n%s", days, post.Text())
		}
		bottest.Says(t, post, streak, "!First puzzle solved", fmt.Sprintf("Server streak: %d days", days))
	}
}

func TestAStreakThatIsCompletedOutOfOrderIsStillNews(t *testing.T) {
	w := scheduled(t)
	for range 5 {
		play(w, alice, "classic", 0)
		nextPost(w)
	}
	sixth := w.Run(alice, "clocks daily")
	nextPost(w)
	play(w, alice, "classic", 0)
	w.Solve(alice, sixth)
	bottest.Says(t, nextPost(w), "streak of 7 days: **Alice**")
}

var playerName = regexp.MustCompile(`Player\d\d`)

// Run this with -v to read the posts of 35 days with 12 simulated players, and of a last day with 80.
func TestEveryRegularIsNamedEachWeekAndNobodyForAPoorResult(t *testing.T) {
	w := scheduled(t)
	const regulars, days = 7, 36
	everyone, random := players(80), rand.New(rand.NewPCG(3, 4))
	lastNamed, solvedBefore := map[string]int{}, map[string]bool{}
	for today := 1; today <= days; today++ {
		present, praised := everyone[:12], map[string]bool{}
		if today == days {
			present = everyone
		}
		for i, u := range present {
			over := 0
			if i >= regulars {
				if over = random.IntN(4) - 1; over < 0 {
					continue
				}
			}
			w.SeedSolves([]discordtest.User{u}, over)
			if i < 3 && !testing.Short() {
				play(w, u, "wild", random.IntN(2))
			}
			praised[u.Name], solvedBefore[u.Name] = over == 0 || !solvedBefore[u.Name], true
		}
		post := nextPost(w).Text()
		t.Log(post)
		for line := range strings.Lines(post) {
			for _, name := range playerName.FindAllString(line, -1) {
				if lastNamed[name] = today; !praised[name] && !strings.Contains(line, "Reached a streak") {
					t.Errorf("day %d names %s in %q", today, name, line)
				}
			}
		}
		for _, u := range everyone[:regulars] {
			if today-lastNamed[u.Name] >= 7 {
				t.Errorf("by day %d, %s has not been named for a week", today, u.Name)
			}
		}
	}
}

func TestThePostKeepsCountOfToday(t *testing.T) {
	w := scheduled(t)
	bottest.Says(t, nextPost(w), "Classic · Par 5\n", "!solved,")
	if ending := play(w, alice, "classic", 0); strings.Contains(ending.Text(), "here made par") {
		t.Errorf("the first player is told:\n%s", ending.Text())
	}
	bottest.Says(t, workAfter(w, 5*time.Second), "Classic · Par 5 · 1 solved, 1 at par")
	bottest.Says(t, play(w, bob, "classic", 1), "1 of 2 here made par")
	bottest.Says(t, workAfter(w, 4*time.Minute), "1 solved, 1 at par")
	w.Restart()
	bottest.Says(t, workAfter(w, time.Minute), "2 solved, 1 at par")
	bottest.Says(t, w.Press(carol, w.Run(carol, "clocks daily"), "Give up", "Give up"), "1 of 3 here made par")
	if post := workAfter(w, time.Hour); len(post.EditedAt) != 2 {
		t.Errorf("the post was edited at %v", post.EditedAt)
	}
}

func TestEditsGiveWayToPostsAndReminders(t *testing.T) {
	w := scheduled(t)
	post := nextPost(w)
	w.Run(bob, "clocks settings", "timezone:UTC", "remind:10:00")
	play(w, alice, "classic", 0)
	onPosts(w, func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPost {
			bottest.Says(t, w.Discord.Current(post), "!1 solved")
		}
		next.ServeHTTP(rw, r)
	})
	bottest.Says(t, workAfter(w, time.Hour), "1 solved")
	if dms := w.Discord.Channel(discordtest.DMChannel(bob), 0); len(dms) != 2 {
		t.Errorf("there are %d DMs, want the first and a reminder", len(dms))
	}
}

func TestWhoeverIsHiddenUnlistedOrDeletedLeavesThePostAtOnce(t *testing.T) {
	t.Parallel()
	for way, vanish := range vanishings {
		t.Run(way, func(t *testing.T) {
			w := scheduled(t)
			w.SetTime("2026-06-06T12:00:00Z")
			play(w, alice, "classic", 0)
			w.Advance(day)
			play(w, alice, "classic", 0)
			bottest.Says(t, nextPost(w), "**Alice** won last week", "At par: **Alice**", "Server streak: 2 days")
			play(w, alice, "classic", 0)
			bottest.Says(t, workAfter(w, 0), "1 solved")
			vanish(w)
			bottest.Says(t, workAfter(w, time.Second), "!Alice", "!1 solved")
			bottest.Says(t, play(w, bob, "classic", 1), "!here made par")
			bottest.Says(t, workAfter(w, 5*time.Minute), "!Alice", "!won", "Nobody here played", "!Server streak", "1 solved, 0 at par")
			bottest.Says(t, nextPost(w), "!Alice", "1 played, and 0 made par", "!Server streak")
		})
	}
}

func TestAPlayerWhoHasLeftTheServerIsTakenOutOfThePost(t *testing.T) {
	w := scheduled(t)
	w.SetTime("2026-06-07T12:00:00Z")
	play(w, alice, "classic", 0)
	play(w, alice, "wild", 0)
	w.Discord.Leave(alice)
	bottest.Says(t, nextPost(w), "!Alice", "!won", "Nobody here played")
	bottest.Says(t, play(w, bob, "classic", 1), "!here made par")
	bottest.Says(t, nextPost(w), "!Alice", "1 played, and 0 made par", "!Server streak")
}

func TestAPlayerWhoIsShownAgainOrJoinsLaterCounts(t *testing.T) {
	w := scheduled(t)
	elsewhere := bob
	elsewhere.Guild++
	bottest.Says(t, hide(w, alice), "races")
	play(w, alice, "classic", 0)
	play(w, elsewhere, "classic", 0)
	hide(w, carol)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "2 players are hidden", "**Alice** and 1 more")
	w.Run(admin, "clocks-admin show", fmt.Sprintf("user:%d=Alice", alice.ID))
	w.Run(bob, "clocks help")
	bottest.Says(t, nextPost(w), "2 played, and 2 made par", "At par: **Alice** and **Bob**")
}

func TestAPostThatCannotBeEditedIsReported(t *testing.T) {
	w := scheduled(t)
	w.Discord.Delete(nextPost(w))
	play(w, alice, "classic", 0)
	workAfter(w, time.Minute)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "is **on**", "post was deleted")

	bottest.Says(t, nextPost(w), "1 played")
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "!deleted")
	w.Discord.RefusePosts(postChannel, 50001)
	play(w, alice, "classic", 0)
	workAfter(w, time.Minute)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "is **on**", "could not update the latest post")
}

func TestTheCountGoesOnAfterARefusedEditAndKeepsTheMention(t *testing.T) {
	t.Parallel()
	for _, code := range []int{50083, 50013, 50001} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			w := scheduled(t)
			w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel), "time:09:00", "role:77")
			nextPost(w)
			w.Discord.RefusePosts(postChannel, code)
			play(w, alice, "classic", 0)
			bottest.Says(t, workAfter(w, 0), "!1 solved")
			w.Discord.RefusePosts(postChannel, 0)
			post := workAfter(w, 10*time.Minute)
			bottest.Says(t, post, "<@&77>", "1 solved")
			if post.Mentions != "77" {
				t.Errorf("the edited post mentions %q", post.Mentions)
			}
			bottest.Says(t, w.Run(admin, "clocks-admin status"), "!⚠️")
		})
	}
}

func TestANewPostIsKeptUpToDateThoughEditsOfTheLastWereRefused(t *testing.T) {
	w := scheduled(t)
	nextPost(w)
	w.Discord.RefusePosts(postChannel, 50013)
	play(w, alice, "classic", 0)
	hide(w, bob)
	workFor(w, 23*time.Hour, time.Hour)
	w.Discord.RefusePosts(postChannel, 0)
	bottest.Says(t, nextPost(w), "Alice")
	play(w, carol, "classic", 0)
	bottest.Says(t, workAfter(w, time.Second), "1 solved")
	hide(w, alice)
	bottest.Says(t, workAfter(w, time.Second), "!Alice")
}

func TestScheduleSaysThatAnUnmentionableRoleWillNotBePinged(t *testing.T) {
	w := scheduled(t)
	const mayMentionAnyRole = 19456 | 1<<17
	bottest.Says(t, w.Run(admin, "clocks-admin schedule", "channel:5", "time:09:00", "role:77=unmentionable"), "is **on**", "<@&77> will not be pinged")
	bottest.Says(t, w.Run(admin, "clocks-admin schedule", "channel:5", "time:09:00", "role:77"), "pings <@&77>", "!⚠️")
	bottest.Says(t, w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:5=", mayMentionAnyRole), "time:09:00", "role:77=unmentionable"), "pings <@&77>", "!⚠️")
}

func TestEachPostGetsAThreadUnlessThatIsDenied(t *testing.T) {
	w := scheduled(t)
	const withThreads = 19456 | 1<<35
	bottest.Says(t, w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel), "time:09:00", "thread:true"),
		"is **on**", "Create Public Threads", "permissions=309237763072")
	bottest.Says(t, w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel, "=", withThreads), "time:09:00", "thread:true"), "gets a thread", "!⚠️")
	if post := nextPost(w); post.Thread != "Puzzle #884 (spoilers inside)" {
		t.Errorf("the thread is %q", post.Thread)
	}
	w.Discord.DenyThreads()
	if post := nextPost(w); post.Thread != "" || !strings.Contains(post.Text(), "#885") {
		t.Errorf("the post is %+v", post)
	}
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "is **on**", "Create Public Threads", "oauth2/authorize")
}

func TestAdviceAboutAThreadAppliesToAThread(t *testing.T) {
	w := scheduled(t)
	inThread := fmt.Sprint("channel:", postChannel, "=", 19456|1<<38, "=thread")
	bottest.Says(t, w.Run(admin, "clocks-admin schedule", inThread, "time:09:00", "thread:true"), "cannot hold another")
	bottest.Says(t, w.Run(admin, "clocks-admin schedule", inThread+"=locked", "time:09:00"), "is locked", "Nothing was changed")
	for code, advice := range map[int]string{50013: "Send Messages in Threads", 50001: "add me to it", 160005: "is locked"} {
		w.Run(admin, "clocks-admin schedule", inThread, "time:09:00")
		w.Discord.RefusePosts(postChannel, code)
		nextPost(w)
		bottest.Says(t, w.Run(admin, "clocks-admin status"), "is **on**", advice)
	}
}

func TestOnePressTurnsThePostOn(t *testing.T) {
	t.Parallel()
	w := bottest.New(t)
	const label = "Post here daily"
	offers := func(m discordtest.Message) bool {
		_, found := m.Button(label)
		return found
	}
	w.Run(admin, "clocks-admin timezone", "timezone:Tokyo")
	help := w.Run(admin, "clocks help")
	if !offers(help) || !offers(play(w, admin, "classic", 0)) || offers(w.Run(alice, "clocks help")) || offers(play(w, alice, "classic", 0)) {
		t.Fatal("only an admin should be offered the post, in help and after a daily")
	}
	demoted := admin
	demoted.Permissions = 0
	bottest.Says(t, w.Open(demoted, help, label), "Manage Server")
	bottest.Privately(t, w.Open(admin, help, label), "is **on**", fmt.Sprintf("<#%d> at 09:00", bottest.Channel), "/clocks-admin schedule")
	w.SetTime("2026-06-02T09:00:00+09:00")
	w.Check(w.Scheduler.Mend(t.Context()))
	bottest.Says(t, w.Discord.Channel(bottest.Channel, 1)[0], "#884")

	w.Run(admin, "clocks-admin schedule", "channel:5", "time:10:00")
	bottest.Says(t, w.Open(admin, help, label), "<#5> at 10:00")
	w.Run(admin, "clocks-admin off")
	if offers(w.Run(admin, "clocks help")) {
		t.Error("the post is offered again after it was turned off")
	}
}

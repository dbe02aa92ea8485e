package commands_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

func inGroupDM(u discordtest.User, n int64) discordtest.User {
	u.Guild, u.Channel, u.GroupDM, u.UserInstall = 0, bottest.Guild+n, true, true
	return u
}

func visiting(u discordtest.User) discordtest.User {
	u.UserInstall = true
	return u
}

func TestUserInstallsAreRegisteredOnlyWhereThePortalAllows(t *testing.T) {
	w := start(t)
	expect := func(want string) {
		t.Helper()
		for name, want := range map[string]string{"clocks": want, "Solve clocks": want, "clocks-admin": "[0] [0]"} {
			if got := fmt.Sprint(w.Discord.Offered(name)); got != want {
				t.Errorf("%s is offered as %s, want %s", name, got, want)
			}
		}
	}
	expect("[0] [0 1]")
	off := w.App.UserInstallURL()
	w.Discord.AllowUserInstalls()
	w.Restart()
	expect("[0 1] [0 1 2]")
	if on := w.App.UserInstallURL(); off != "" || !strings.HasSuffix(on, "&integration_type=1&scope=applications.commands") {
		t.Errorf("the links are %q and %q", off, on)
	}
}

func TestCommandsWorkWithoutTheBot(t *testing.T) {
	w := start(t)
	for _, u := range []discordtest.User{inGroupDM(alice, 0), withExternalApps(visiting(bob))} {
		for name := range strings.FieldsSeq("daily play learn ladder sprint coop race resume stats leaderboard settings privacy help") {
			says(t, w.Do(w.Discord.Command(u, "clocks "+name)).Messages[0], "!in a server", "!went wrong")
		}
		if reply := w.Do(w.Discord.Command(u, "clocks solve", "board:9 12 9 12 3 12 9 12 9", "steps:true")); len(reply.Messages) == 0 {
			t.Error("the longest solution was not shown")
		}
	}
	refuses(w, w.Discord.Command(inDM(alice), "clocks coop"), "group DM")
	refuses(w, w.Discord.Command(inGroupDM(admin, 0), "clocks-admin status"), "in a server")
	refuses(w, w.Discord.Command(visiting(admin), "clocks-admin status"), w.App.InviteURL())
}

func TestAGroupDMKeepsToItselfAndLastsWhileItPlays(t *testing.T) {
	w := start(t)
	here, friend, elsewhere := inGroupDM(alice, 0), inGroupDM(bob, 0), inGroupDM(carol, 1)
	solveDaily(w, here)
	solveDaily(w, elsewhere)
	says(t, w.Press(friend, w.Press(here, w.Run(here, "clocks coop", sample), "4"), "5"), "Bob")
	w.Solve(friend, w.Open(friend, w.Run(here, "clocks race"), "Join"))
	says(t, w.Run(friend, "clocks leaderboard"), "Alice", "!Carol")
	says(t, w.Run(elsewhere, "clocks leaderboard"), "Carol", "!Alice")
	says(t, w.Run(bob, "clocks leaderboard"), "!Alice", "!Carol") // This server has the same id as the first group DM's channel.
	expectAsked(w)

	w.Discord.SetServers()
	for range 3 {
		w.Run(friend, "clocks help")
		w.PurgeAfter(20 * day)
	}
	if servers := storetest.Dump(t, w.Location)["servers"]; len(servers) != 1 {
		t.Errorf("the store holds %v", servers)
	}
	says(t, w.Run(friend, "clocks leaderboard", "view:all"), "Alice")
}

func TestAHiddenPlayerCannotListThemselves(t *testing.T) {
	w := start(t)
	solveDaily(w, alice)
	solveDaily(w, bob)
	w.Solve(alice, w.Run(alice, "clocks sprint"))
	w.Advance(4 * time.Minute)
	w.Refresh()
	w.Run(inServer(alice, 1), "clocks help")
	target := "user:" + id(alice) + "=Alice"
	refuses(w, w.Discord.Command(bob, "clocks-admin hide", target), "Manage Server")
	privately(t, w.Run(admin, "clocks-admin hide", target), "Alice", "hidden")
	says(t, w.Run(alice, "clocks settings", "listed:false"), "has hidden you", "Listed: **no**")
	says(t, w.Run(alice, "clocks settings", "listed:true"), "has hidden you", "!Others can see you")
	says(t, w.Run(inServer(alice, 1), "clocks settings"), "!has hidden you", "Others can see you")
	for view := range strings.FieldsSeq("today week month all streak rating sprint") {
		privately(t, w.Run(alice, "clocks leaderboard", "view:"+view), "!Alice", "has hidden you")
	}
	says(t, w.Run(inServer(bob, 1), "clocks leaderboard"), "Alice")

	w.Press(alice, w.Run(alice, "clocks privacy"), "Delete", "Delete my data")
	w.Solve(alice, w.Run(alice, "clocks daily", "variant:wild"))
	says(t, w.Run(alice, "clocks leaderboard"), "Bob", "!Alice", "has hidden you")
	w.Run(admin, "clocks-admin show", target)
	says(t, w.Run(alice, "clocks leaderboard"), "Alice", "!has hidden you")
}

// expectAsked does the checks that are due, and compares all that Discord has been asked so far.
func expectAsked(w *bottest.World, want ...int64) {
	w.T.Helper()
	w.Check(w.Scheduler.Mend(w.T.Context()))
	if got := w.Discord.AskedAbout(); !slices.Equal(got, want) {
		w.T.Fatalf("asked about %v, want %v", got, want)
	}
}

func TestMembersWhoLeftDropOffOnceShown(t *testing.T) {
	w := start(t)
	solveDaily(w, alice)
	solveDaily(w, bob)
	w.Discord.Leave(alice)
	w.Run(visiting(carol), "clocks leaderboard")
	expectAsked(w)
	says(t, w.Run(carol, "clocks leaderboard"), "Alice")
	expectAsked(w, alice.ID, bob.ID)
	says(t, w.Run(carol, "clocks leaderboard"), "Bob", "!Alice")
	expectAsked(w, alice.ID, bob.ID)
	says(t, w.Run(alice, "clocks leaderboard"), "Alice")

	w.Advance(8 * day)
	w.Discord.RemoveBot(bottest.Guild)
	w.Run(carol, "clocks leaderboard", "view:all")
	expectAsked(w, alice.ID, bob.ID)
	says(t, w.Run(carol, "clocks leaderboard", "view:all"), "Alice", "Bob")
}

func TestAPostHasItsPlayersCheckedAndAFailureDropsNobody(t *testing.T) {
	w := start(t)
	w.Run(admin, "clocks-admin schedule", "channel:5", "time:09:00")
	solveDaily(w, alice)
	solveDaily(w, bob)
	w.Run(admin, "clocks-admin hide", "user:"+id(bob)+"=Bob")
	w.Discord.Leave(alice)
	w.Advance(22 * time.Hour)
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.Contains(r.URL.Path, "/members/") {
			rw.WriteHeader(http.StatusInternalServerError)
			return
		}
		next.ServeHTTP(rw, r)
	})
	w.Check(w.Scheduler.Mend(t.Context()))
	says(t, w.Discord.Channel(5, 0)[0], "Alice", "!Bob")

	w.Discord.Intercept(nil)
	says(t, w.Run(carol, "clocks leaderboard", "view:all"), "Alice")
	w.Advance(time.Hour)
	expectAsked(w, alice.ID)
	says(t, w.Run(carol, "clocks leaderboard", "view:all"), "!Alice")
	says(t, w.Discord.Channel(5, 0)[0], "!Alice")
}

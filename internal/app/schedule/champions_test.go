package schedule_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"clocksbot/internal/app/schedule"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

var (
	prize    = discordtest.Role{ID: 41, Position: 1}
	botRole  = discordtest.Role{ID: 42, Position: 5, Permissions: discordtest.ManageRoles, Managed: true}
	modsRole = discordtest.Role{ID: 43, Position: 4, Permissions: discordtest.ManageRoles}
)

// withPrize is scheduled with a champions' role, on Sunday 2026-06-07 after that day's post.
func withPrize(t *testing.T) *bottest.World {
	t.Helper()
	w := scheduled(t)
	w.Discord.SetRole(prize)
	w.Discord.SetRole(botRole, discordtest.Bot(bottest.Guild))
	w.Discord.SetRole(modsRole, admin)
	bottest.Says(t, w.Run(admin, "clocks-admin champion", "role:41"), "champions get <@&41>")
	w.SetTime("2026-06-07T12:00:00Z")
	workAfter(w, 0)
	return w
}

func given(u discordtest.User) string { return fmt.Sprint("+", u.ID) }
func taken(u discordtest.User) string { return fmt.Sprint("-", u.ID) }

func expectRoleChanges(w *bottest.World, want ...string) {
	w.T.Helper()
	if got := w.Discord.TakeRoleChanges(); !slices.Equal(got, want) {
		w.T.Errorf("the bot changed roles %v, want %v", got, want)
	}
}

func TestChampionsHaveTheMostPointsInBothDailiesAndShareATie(t *testing.T) {
	const longest = 10 * time.Minute // Everybody takes this long, so that time decides nothing.
	w := withPrize(t)
	playAfter(w, alice, "classic", 0, longest)
	playAfter(w, alice, "wild", 2, longest)
	playAfter(w, bob, "classic", 1, longest)
	playAfter(w, bob, "wild", 1, longest)
	playAfter(w, carol, "classic", 0, longest)
	post := nextPost(w)
	bottest.Says(t, post, "**Alice** and **Bob** won last week, with 18 points each.", "!last month")
	expectRoleChanges(w, given(alice), given(bob))

	playAfter(w, bob, "classic", 0, longest)
	playAfter(w, carol, "classic", 0, longest)
	bottest.Says(t, nextPost(w), "!won")
	w.SetTime("2026-06-14T12:00:00Z")
	bottest.Says(t, nextPost(w), "**Bob** and **Carol** won last week")
	expectRoleChanges(w, taken(alice), given(bob), given(carol))

	w.SetTime("2026-06-30T09:00:00Z")
	workAfter(w, 0)
	bottest.Says(t, nextPost(w), "**Bob** won last month, with 28 points.")
	expectRoleChanges(w, taken(bob), taken(carol))
}

func TestChampionsAreAnnouncedOnceAcrossRestartsAndReplicas(t *testing.T) {
	w := withPrize(t)
	play(w, alice, "classic", 0)
	w.SetTime("2026-06-08T09:00:00Z")
	for range 2 {
		var replicas sync.WaitGroup
		for _, s := range []*schedule.Scheduler{schedule.New(w.Scheduler.Config), schedule.New(w.Scheduler.Config)} {
			replicas.Go(func() { w.Check(s.Mend(t.Context())) })
		}
		replicas.Wait()
		w.Restart()
		w.Advance(10 * time.Minute)
	}
	nextPost(w)
	expectAnnouncements(w, 1)
	expectRoleChanges(w, given(alice))
}

func expectAnnouncements(w *bottest.World, want int) {
	w.T.Helper()
	posts := slices.DeleteFunc(w.Discord.Channel(postChannel, 0), func(m discordtest.Message) bool { return !strings.Contains(m.Text(), "won last week") })
	if len(posts) != want {
		w.T.Errorf("%d posts name champions, want %d", len(posts), want)
	}
}

func TestChampionsWaitForTheNextPostIfMondayHadNone(t *testing.T) {
	w := withPrize(t)
	play(w, alice, "classic", 0)
	w.Advance(day)
	bottest.Says(t, nextPost(w), "9 June 2026", "**Alice** won last week")
	nextPost(w)
	expectAnnouncements(w, 1)
	expectRoleChanges(w, given(alice))
}

func TestASundayResultAfterMondaysPostDoesNotChangeTheChampions(t *testing.T) {
	w := withPrize(t)
	play(w, alice, "classic", 2)
	w.Run(bob, "clocks settings", "timezone:Honolulu")
	w.Run(carol, "clocks settings", "timezone:Honolulu")
	w.SetTime("2026-06-08T08:00:00Z")
	bottest.Says(t, w.Run(admin, "clocks-admin preview"), "**Alice** won")
	play(w, bob, "classic", 1)
	bottest.Says(t, workAfter(w, time.Hour), "**Bob** won")
	bottest.Says(t, play(w, carol, "classic", 0), "#889")
	play(w, alice, "classic", 0)
	bottest.Says(t, workAfter(w, time.Minute), "**Bob** won", "3 played", "1 solved")
	expectRoleChanges(w, given(bob))
}

func TestTheRoleIsTakenOnlyFromChampions(t *testing.T) {
	w := withPrize(t)
	w.Discord.SetRole(prize, bob, carol)
	w.SeedSolves([]discordtest.User{alice, bob}, 0)
	nextPost(w)
	bottest.Says(t, w.Run(admin, "clocks-admin champion"), "taking it back")
	workAfter(w, time.Second)
	expectRoleChanges(w, given(alice), given(bob), taken(alice), taken(bob))
	expectHolders(w, carol)
	w.SeedSolves([]discordtest.User{alice}, 0)
	workAfter(w, 8*day)
	expectRoleChanges(w)
}

func TestTheRoleGoesToTwentyFiveAtMostEvenWithThePostOff(t *testing.T) {
	w := withPrize(t)
	w.Run(admin, "clocks-admin off")
	w.SeedSolves(players(30), 0)
	nextPost(w)
	if changes := w.Discord.TakeRoleChanges(); len(changes) != 25 {
		t.Errorf("the bot changed %d roles", len(changes))
	}
}

func TestAChampionWhoIsHiddenOrDeletesTheirDataLosesTheRole(t *testing.T) {
	w := withPrize(t)
	w.SeedSolves([]discordtest.User{alice, bob}, 0)
	nextPost(w)
	hide(w, alice)
	workAfter(w, time.Second)
	deleteData(w, bob)
	workAfter(w, time.Second)
	expectRoleChanges(w, given(alice), given(bob), taken(alice), taken(bob))
}

func TestAChampionWhoIsListedAgainGetsTheRoleBack(t *testing.T) {
	w := withPrize(t)
	w.SeedSolves([]discordtest.User{alice, bob}, 0)
	nextPost(w)
	hide(w, alice)
	w.Run(bob, "clocks settings", "listed:false")
	workAfter(w, time.Second)
	expectRoleChanges(w, given(alice), given(bob), taken(alice), taken(bob))

	bottest.Says(t, w.Run(admin, "clocks-admin show", fmt.Sprintf("user:%d=%s", alice.ID, alice.Name)), "can now appear")
	workAfter(w, time.Second)
	w.Run(bob, "clocks settings", "listed:true")
	workAfter(w, time.Second)
	expectRoleChanges(w, given(alice), given(bob))
}

func TestTroubleWithTheRoleNeverStopsThePost(t *testing.T) {
	for advice, spoil := range map[string]func(*discordtest.Server){
		"has been deleted":  func(d *discordtest.Server) { d.DeleteRole(prize.ID) },
		"Manage Roles":      func(d *discordtest.Server) { d.SetRole(discordtest.Role{ID: botRole.ID, Position: 5}) },
		"below my own":      func(d *discordtest.Server) { d.SetRole(discordtest.Role{ID: prize.ID, Position: 9}) },
		"moderation powers": func(d *discordtest.Server) { d.SetRole(discordtest.Role{ID: prize.ID, Permissions: 1 << 2}) },
		"!⚠️":               func(d *discordtest.Server) { d.Leave(alice) }, // This needs nothing from the admin.
	} {
		t.Run(advice, func(t *testing.T) {
			w := withPrize(t)
			play(w, alice, "classic", 0)
			spoil(w.Discord)
			bottest.Says(t, nextPost(w), "8 June 2026")
			bottest.Says(t, w.Run(admin, "clocks-admin status"), "is **on**", advice)
			expectRoleChanges(w)
		})
	}
}

func TestARoleThatWasGivenBehindAnErrorIsStillTakenBack(t *testing.T) {
	w := withPrize(t)
	play(w, alice, "classic", 0)
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPut {
			acceptBehind502(rw, r, next)
		} else {
			next.ServeHTTP(rw, r)
		}
	})
	nextPost(w)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "try again in a few minutes")
	workAfter(w, 7*day)
	expectRoleChanges(w, given(alice), taken(alice))
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "!⚠️")
}

func TestChampionRefusesARoleThatShouldNotBeGiven(t *testing.T) {
	w := withPrize(t)
	const mentionEveryone = 1 << 17
	choose := func(u discordtest.User, role discordtest.Role) discordtest.Message {
		w.Discord.SetRole(role)
		return w.Run(u, "clocks-admin champion", fmt.Sprint("role:", role.ID))
	}
	bottest.Says(t, choose(admin, discordtest.Role{ID: bottest.Guild, Permissions: mentionEveryone}), "everyone has")
	bottest.Says(t, choose(admin, discordtest.Role{ID: 50, Permissions: 1 << 13}), "moderation powers", "Nothing was changed")
	bottest.Says(t, choose(admin, discordtest.Role{ID: 50, Managed: true}), "integration")
	bottest.Says(t, choose(admin, discordtest.Role{ID: 50, Position: 4}), "champions get <@&50>") // The older of two equal roles is higher.
	bottest.Says(t, choose(admin, discordtest.Role{ID: 40, Position: 4}), "could not give that role")
	bottest.Says(t, choose(admin, discordtest.Role{ID: 51, Permissions: mentionEveryone}), "champions get <@&51>")

	owner := admin
	owner.ID++
	bottest.Says(t, choose(owner, prize), "could not give that role")
	w.Discord.SetOwner(owner)
	bottest.Says(t, choose(owner, discordtest.Role{ID: 50, Position: 6}), "below my own")
	w.Discord.SetRole(discordtest.Role{ID: botRole.ID, Position: 5})
	bottest.Says(t, choose(owner, prize), "Manage Roles", "permissions=275146460160")
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "<@&51>")
}

func TestChampionsPassToTheNextPostIfMondaysFails(t *testing.T) {
	t.Parallel()
	for name, fail := range map[string]func(*bottest.World){
		"refused":     func(w *bottest.World) { refuseMessages(w, 50013) },
		"unconfirmed": func(w *bottest.World) { w.Discord.Outage(http.StatusGatewayTimeout, 2*day) },
	} {
		t.Run(name, func(t *testing.T) {
			w := withPrize(t)
			play(w, alice, "classic", 0)
			fail(w)
			nextPost(w)
			workFor(w, 20*time.Hour, time.Hour)
			expectAnnouncements(w, 0)
			w.Discord.Intercept(nil)
			bottest.Says(t, nextPost(w), "9 June 2026", "**Alice** won last week")
			nextPost(w)
			expectAnnouncements(w, 1)
			expectHolders(w, alice)
		})
	}
}

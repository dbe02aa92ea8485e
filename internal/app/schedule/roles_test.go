package schedule_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

// crowned is withPrize on the next day, when Alice has been given the role.
func crowned(t *testing.T) *bottest.World {
	t.Helper()
	w := withPrize(t)
	w.SeedSolves([]discordtest.User{alice}, 0)
	nextPost(w)
	expectRoleChanges(w, given(alice))
	return w
}

// expectHolders checks which of Alice, Bob and Carol have the champions' role.
func expectHolders(w *bottest.World, want ...discordtest.User) {
	w.T.Helper()
	for _, u := range []discordtest.User{alice, bob, carol} {
		if has := w.Discord.HasRole(u, prize.ID); has != slices.Contains(want, u) {
			w.T.Errorf("at %v, %s has the role: %v", w.Now(), u.Name, has)
		}
	}
}

func denyRoles(w *bottest.World) {
	w.Discord.SetRole(discordtest.Role{ID: botRole.ID, Position: botRole.Position})
}

func expectNoTraceOfAlice(w *bottest.World) {
	w.T.Helper()
	if tables := fmt.Sprint(storetest.Dump(w.T, w.Location)); strings.Contains(tables, fmt.Sprint(alice.ID)) {
		w.T.Errorf("the store still holds her id: %s", tables)
	}
}

func TestAChampionWhoVanishesWhileTheRoleIsBeingGivenDoesNotKeepIt(t *testing.T) {
	t.Parallel()
	for way, vanish := range vanishings {
		for moment, path := range map[string]string{"checked": "/roles", "given": fmt.Sprint("/roles/", prize.ID)} {
			t.Run(way+" while it is "+moment, func(t *testing.T) {
				w := withPrize(t)
				w.SeedSolves([]discordtest.User{alice, bob}, 0)
				var once sync.Once
				w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
					if strings.HasSuffix(r.URL.Path, path) {
						once.Do(func() { vanish(w) })
					}
					next.ServeHTTP(rw, r)
				})
				nextPost(w)
				bottest.Says(t, workAfter(w, time.Second), "**Bob** won", "!Alice")
				expectHolders(w, bob)
				if way == "deleted" {
					expectNoTraceOfAlice(w)
				}
			})
		}
	}
}

func TestAChampionWhoDeletesTheirDataDuringAnOutageLosesTheRoleAfterIt(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusBadGateway, http.StatusTooManyRequests} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			w := crowned(t)
			deleteData(w, alice)
			w.Discord.Outage(status, time.Minute)
			workFor(w, 50*time.Second, 10*time.Second)
			expectHolders(w, alice)
			workFor(w, 2*time.Minute, 10*time.Second)
			expectHolders(w)
			expectNoTraceOfAlice(w)
		})
	}
}

func TestChoosingTheRoleAgainGivesItBackToAChampionWhoLostIt(t *testing.T) {
	w := crowned(t)
	w.Check(w.App.TakeRole(t.Context(), news.Grant{Guild: bottest.Guild, Player: game.UserID(alice.ID), Role: game.RoleID(prize.ID)}, "A moderator took it"))
	expectHolders(w)
	w.Run(admin, "clocks-admin champion", "role:41")
	workAfter(w, time.Second)
	expectHolders(w, alice)
}

func TestARoleThatIsChosenEarlyOnAMondayWaitsForThatDaysChampions(t *testing.T) {
	w := withPrize(t)
	w.Run(admin, "clocks-admin champion")
	w.SeedSolves([]discordtest.User{alice}, 0)
	workAfter(w, 7*day)
	w.SeedSolves([]discordtest.User{bob}, 0)
	w.SetTime("2026-06-15T08:00:00Z")
	bottest.Says(t, w.Run(admin, "clocks-admin champion", "role:41"), "when they are decided")
	workAfter(w, time.Second)
	expectRoleChanges(w)
	nextPost(w)
	expectRoleChanges(w, given(bob))
}

func TestWithThePostOffTheRoleMovesAtNine(t *testing.T) {
	t.Parallel()
	for _, before := range []string{"06:00", "18:00"} {
		t.Run(before, func(t *testing.T) {
			w := withPrize(t)
			w.SeedSolves([]discordtest.User{alice}, 0)
			w.Run(admin, "clocks-admin schedule", fmt.Sprint("channel:", postChannel), "time:"+before)
			workAfter(w, time.Second)
			w.Run(admin, "clocks-admin off")
			w.SetTime("2026-06-08T08:59:59Z")
			workAfter(w, 0)
			expectHolders(w)
			workAfter(w, time.Second)
			expectHolders(w, alice)
		})
	}
}

func TestChangesOfTheRoleGiveReasonsInTheAuditLog(t *testing.T) {
	w := crowned(t)
	workAfter(w, 7*day)
	if got, want := w.Discord.AuditLog(), []string{"Champion of last week in The Clocks", "No longer a champion in The Clocks"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStatusExplainsThatTheOwnerNeedsTwoFactorAuthentication(t *testing.T) {
	w := withPrize(t)
	w.SeedSolves([]discordtest.User{alice}, 0)
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPut {
			http.Error(rw, `{"code": 60003}`, http.StatusForbidden)
		} else {
			next.ServeHTTP(rw, r)
		}
	})
	nextPost(w)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "two-factor", "person who runs this bot", "!again")
	w.Discord.Intercept(nil)
	workAfter(w, 10*time.Minute)
	expectHolders(w, alice)
}

func TestTheBotGivesUpOnARoleThatItCannotTakeBackForThirtyDays(t *testing.T) {
	w := crowned(t)
	denyRoles(w)
	deleteData(w, alice)
	attempts := noteRequests(w, http.MethodDelete)
	workFor(w, 29*day, 12*time.Hour)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "Manage Roles", "!30 days")
	workFor(w, 3*day, 12*time.Hour)
	bottest.Says(t, w.Run(admin, "clocks-admin status"), "For 30 days", "remove it yourself")
	expectNoTraceOfAlice(w)

	tried := attempts()
	if lasted := tried[len(tried)-1].Sub(tried[0]); lasted < 30*day || len(tried) > 40 {
		t.Errorf("it tried %d times in %v", len(tried), lasted)
	}
	w.Discord.SetRole(botRole)
	workFor(w, 8*day, day)
	expectHolders(w, alice)
	bottest.Says(t, w.Run(admin, "clocks-admin champion", "role:41"), "!⚠️")
}

package main

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
	"clocksbot/internal/testing/storetest"
)

func TestABotWhoseClockIsAYearAheadIsNotReadyAndDatesItsBackupsByDiscord(t *testing.T) {
	t.Parallel()
	discordTime := func() time.Time { return time.Now().AddDate(-1, 0, 0) }
	s := &site{Server: discordtest.New(t, discordTime), t: t, folder: t.TempDir(), store: storetest.File(t)}
	placeReleased(t, "format15.db", s.store)
	bot := s.start("CLOCKS_CONTACT=help@example.com")
	for _, step := range []string{"backed up the old format", "took the daily backup"} {
		date, err := time.Parse(time.DateOnly, bot.await(step+`.*clocks-(\d+-\d+-\d+)T`))
		if err != nil || discordTime().Sub(date).Abs() > 48*time.Hour {
			t.Errorf("%s: got %v, %v", step, date, err)
		}
	}
	bot.await("answering bot health")
	s.launch([]string{"health"}).wait().expect(t, exitFailure, "not ready", "clock seems to be wrong")
	bottest.Says(t, s.run(alice, "clocks privacy"), "help@example.com")
	if log := bot.terminate().stdout; strings.Count(log, "clock seems to be wrong") != 1 {
		t.Errorf("want the clock named once in:\n%s", log)
	}
}

func TestABotWhoseTokenIsResetIsNotReady(t *testing.T) {
	s := newSite(t)
	s.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/applications/@me") { // Only the login succeeds.
			r.Header.Del("Authorization")
		}
		next.ServeHTTP(w, r)
	})
	const endpoint = "CLOCKS_INTERACTIONS_ADDR=127.0.0.1:0"
	bot := s.launch(nil, endpoint)
	bot.await("restart the bot with a new token")
	bot.await("answering bot health")
	s.launch([]string{"health"}, endpoint).wait().expect(t, exitFailure, "not ready", "DISCORD_TOKEN was rejected")
}

func TestTheDoctorAsksAPublicBotForAContact(t *testing.T) {
	s := newSite(t)
	for _, tc := range []struct {
		public, contact string
		warns           bool
	}{{"true", "", true}, {"true", "help@example.com", false}, {"false", "", false}} {
		answers := map[string]string{"@me": `{"id":"1","bot_public":` + tc.public + `}`}
		if got := s.doctorAgainst(answers, "CLOCKS_CONTACT="+tc.contact).stdout; strings.Contains(got, "set CLOCKS_CONTACT") != tc.warns {
			t.Errorf("%+v: got:\n%s", tc, got)
		}
	}
}

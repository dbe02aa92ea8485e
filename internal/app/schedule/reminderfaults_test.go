package schedule_test

import (
	"fmt"
	"net/http"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// refuseMessages has Discord answer every new message with an error code.
func refuseMessages(w *bottest.World, code int) {
	onPosts(w, func(rw http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(rw, fmt.Sprintf(`{"code": %d}`, code), http.StatusForbidden)
	})
}

func TestAPassingRefusalNeitherEndsRemindersNorCountsAsIgnored(t *testing.T) {
	w := reminded(t, "remind:20:00")
	refuseMessages(w, 50001)
	for date := 1; date <= 6; date++ {
		expectDMs(w, fmt.Sprintf("2026-06-%02dT20:00", date), 0)
	}
	w.Discord.Intercept(nil)
	for date := 7; date <= 12; date++ {
		expectDMs(w, fmt.Sprintf("2026-06-%02dT20:00", date), date-6)
	}
	refuseMessages(w, 50001)
	for date := 13; date <= 19; date++ {
		bottest.Says(t, w.Run(alice, "clocks settings"), "Reminder: **20:00**")
		expectDMs(w, fmt.Sprintf("2026-06-%02dT20:00", date), 6)
	}
	bottest.Says(t, w.Run(alice, "clocks settings"), "did not deliver my last seven", "!closed")
}

func TestAPlayerWhoSharesNoServerIsToldSo(t *testing.T) {
	w := reminded(t, "remind:20:00")
	refuseMessages(w, 50278)
	expectDMs(w, "2026-06-01T20:00", 0)
	bottest.Says(t, w.Run(alice, "clocks settings"), "share a server", "!Allow DMs")
	bottest.Says(t, w.Run(alice, "clocks settings", "remind:20:00"), "share a server")
}

func TestAReminderOffersWildNamesItsZoneAndFollowsThePlayersLanguage(t *testing.T) {
	w := reminded(t, "remind:20:00", "timezone:Tokyo")
	dm := expectDMs(w, "2026-06-02T11:00", 1)[0]
	bottest.Says(t, dm, "20:00", "Asia/Tokyo")
	bottest.Says(t, w.Open(alice, dm, "Wild"), "Wild #884")
	german := alice
	german.Locale = "de"
	w.Run(german, "clocks help")
	if play := expectDMs(w, "2026-06-03T11:00", 2)[1].Buttons()[0].Label; play != "Spielen" {
		t.Errorf("its first button is %q", play)
	}
}

func TestAReminderOutsideAServerAsksForAZone(t *testing.T) {
	t.Parallel()
	w, inDM := bottest.New(t), alice
	inDM.Guild, inDM.Channel = 0, discordtest.DMChannel(alice)
	bottest.Says(t, w.Run(inDM, "clocks settings", "remind:20:00"), "your time zone yet")
	bottest.Says(t, w.Run(inDM, "clocks settings", "remind:20:00", "timezone:Lima"), "**20:00** in `America/Lima`")
}

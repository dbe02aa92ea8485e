package commands_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// The fake fails any message that is past one of Discord's limits.
func TestTheTextStyleSendsNoEmbeds(t *testing.T) {
	t.Parallel()
	for _, locale := range locales(t) {
		t.Run(locale, func(t *testing.T) {
			w := startDrawn(t)
			u := attaching(admin)
			u.Locale = locale
			w.Run(u, "clocks settings", "style:text")
			w.SeedSolves(crowd(12), 1)
			w.Discord.KeepDrawings()
			const hardest = "board:9 12 9 12 3 12 9 12 9"
			for _, line := range []string{
				"help", "learn", "daily", "daily,variant:wild", "ladder", "sprint", "play," + hardest, "play,variant:tangle,difficulty:expert",
				"resume", "hint", "hint," + hardest, "solve,private:true,steps:true,explain:true," + hardest, "check,moves:1 2," + hardest,
				"solve,private:true,steps:true,explain:true," + wildBoard + "," + wildKeys, "stats", "leaderboard", "settings", "privacy",
			} {
				parts := strings.Split(line, ",")
				m := w.Run(u, "clocks "+parts[0], parts[1:]...)
				if parts[0] == "help" || parts[0] == "learn" {
					for _, item := range m.Items() {
						w.Do(w.Discord.Press(u, m, item.Label))
					}
				}
				if parts[0] == "daily" || parts[0] == "play" {
					end := w.Solve(u, w.Press(u, m, label(t, m, "hint")))
					why := w.Open(u, end, label(t, end, "why"))
					w.Press(u, why, why.Buttons()[len(why.Buttons())-2].Label)
				}
			}
			w.Run(u, "clocks-admin status")
			drawn := w.Discord.TakeDrawings()
			for _, m := range drawn {
				if len(m.Embeds)+len(m.Files) > 0 || strings.Contains(m.Content, "<:") {
					t.Errorf("this is not only text:\n%s", m.Text())
				}
			}
			if len(drawn) < 50 {
				t.Errorf("only %d messages were checked", len(drawn))
			}
		})
	}
}

func TestTheMessageMenuReadsTheBoardsOfTheTextStyle(t *testing.T) {
	w := start(t)
	w.Run(alice, "clocks settings", "style:text")
	game := w.Run(alice, "clocks play", sample)
	end := w.Press(alice, game, "Give up", "Give up")
	for _, m := range []discordtest.Message{
		game, end, w.Open(alice, end, "Why?"), w.Run(alice, "clocks hint", sample), w.Run(alice, "clocks solve", sample, "private:true", "steps:true"),
	} {
		target, err := json.Marshal(map[string]string{"content": m.Content})
		w.Check(err)
		says(t, w.Do(w.Discord.Menu(bob, "Solve clocks", string(target))).Messages[0], "`4 5 8 9`")
	}
}

// No button of a lost rated board holds the step's number, so the bot must go by the board that the message shows.
func TestAPressThatWasShownInTheTextStyleIsNotTakenForARepeat(t *testing.T) {
	w := start(t)
	w.Run(alice, "clocks settings", "style:text")
	m := w.Run(alice, "clocks ladder")
	wrong := bottest.Wasted(t, m)
	m = w.Press(alice, m, wrong)
	press := w.Discord.Press(alice, m, wrong)
	// Discord shows the answer, but tells the bot that it failed.
	w.Discord.Intercept(func(rw http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(httptest.NewRecorder(), r)
		rw.WriteHeader(http.StatusNotFound)
	})
	w.Do(press)
	w.Discord.Intercept(nil)
	says(t, w.Press(alice, m, wrong), "Score 3")
}

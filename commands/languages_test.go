package commands_test

import (
	"path/filepath"
	"strings"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/testing/bottest"
	"clocksbot/internal/testing/discordtest"
)

// locales lists the languages by their files, so that a new one is tested too. With -short it is English alone.
func locales(t *testing.T) (all []string) {
	t.Helper()
	files, err := filepath.Glob("../render/locales/*.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		all = append(all, strings.TrimSuffix(filepath.Base(file), ".toml"))
	}
	if testing.Short() {
		return []string{"en"}
	}
	return all
}

func TestRepliesFollowTheirReadersLanguage(t *testing.T) {
	w := start(t)
	const english, simplified, traditional = "Shortest solution", "最优", "最少"
	for _, tc := range []struct{ player, server, private, public string }{
		{"zh-CN", "en-US", simplified, simplified},
		{"zh-TW", "zh-CN", traditional, simplified},
		{"en-GB", "zh-TW", english, traditional},
		{"zh-CN", "en-GB", simplified, english},
		{"tlh", "qya", english, english},
	} {
		u := alice
		u.Locale, u.GuildLocale = tc.player, tc.server
		publicly(t, w.Run(u, "clocks solve", sample), tc.public)
		privately(t, w.Run(u, "clocks solve", sample, "private:true"), tc.private)
		publicly(t, w.Run(inDM(u), "clocks solve", sample), tc.private)
	}
}

func TestASharedBoardKeepsItsLanguageWhoeverPresses(t *testing.T) {
	w := start(t)
	starter := alice
	starter.Locale = "zh-TW"
	board := w.Run(starter, "clocks coop", sample)
	says(t, w.Press(bob, board, "4"), "!Score")
	privately(t, w.Open(carol, board, "4"), "Somebody was faster")
}

// label finds a button by the start of its id, which is the same in every language.
func label(t *testing.T, m discordtest.Message, verb string) string {
	t.Helper()
	for _, button := range m.Buttons() {
		if strings.HasPrefix(button.ID, verb) {
			return button.Label
		}
	}
	t.Fatalf("no %s button on:\n%s", verb, m.Text())
	return ""
}

// The fake fails any message that is past a limit, or lacks a text or a value.
func TestTheLongestMessagesFitInEveryLanguage(t *testing.T) {
	t.Parallel()
	for _, locale := range locales(t) {
		t.Run(locale, func(t *testing.T) {
			w := start(t)
			users := crowd(game.MaxRacers)
			for i := range users {
				users[i].Locale, users[i].Permissions = locale, admin.Permissions
			}
			u := users[0]
			const hardest = "board:9 12 9 12 3 12 9 12 9"
			w.UploadEmojis()
			help := w.Run(u, "clocks help")
			says(t, w.Press(u, help, help.Items()[3].Label), "/clocks-admin off")
			says(t, w.Run(u, "clocks solve", hardest, "steps:true"), "27")
			says(t, w.Run(u, "clocks solve", "board:"+"1 2 3 0 1 2 3 0 "+strings.Repeat("7", 3900)), "…")

			first := w.Run(u, "clocks learn")
			for _, item := range first.Items() {
				lesson := w.Press(u, first, item.Label)
				says(t, w.Press(u, lesson, label(t, lesson, "hint")), "💡")
			}
			lastClassic := w.Press(u, first, first.Items()[6].Label)
			w.Press(u, lastClassic, label(t, lastClassic, "giveup"))

			coop := w.Run(u, "clocks coop", hardest)
			for step := range game.MaxSteps {
				coop = w.Press(users[step%len(users)], coop, "1")
			}
			says(t, coop, "250", "🔧🔧🔧❌")

			card := w.Run(u, "clocks race", "difficulty:easy")
			for _, racer := range users[:30] {
				w.Solve(racer, w.Open(racer, card, label(t, card, "join")))
			}
			says(t, w.Press(u, card, label(t, card, "end")), "🏁", " 011", "! 012")

			w.Run(u, "clocks-admin schedule", "channel:5", "time:9am")
			w.SeedSolves(users[:50], 0)
			w.SeedSolves(users[50:], 1)
			says(t, w.Run(u, "clocks leaderboard"), "100")
			says(t, w.Run(u, "clocks stats"), "👑")
			w.Advance(day)
			w.Check(w.Scheduler.Mend(t.Context()))
			bottest.Publicly(t, w.Discord.Channel(5, 1)[0], "100", "👑")
		})
	}
}

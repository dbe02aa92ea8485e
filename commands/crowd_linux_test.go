package commands_test

import (
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"clocksbot/commands"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/storetest"
	"clocksbot/render"
	"clocksbot/store"
)

const numbers = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) `

// seededBot runs the statements on a new store, and then measures peak memory with the collector set as the program sets it.
func seededBot(b *testing.B, statements ...string) (*commands.Bot, *store.Store) {
	catalog, err := render.NewCatalog()
	if err != nil {
		b.Fatal(err)
	}
	location, now := storetest.Location(b), benchToday.Date().Add(12*time.Hour)
	s, db := storetest.Open(b, location), storetest.Connect(b, location)
	for _, statement := range statements {
		storetest.Exec(b, db, statement)
	}
	debug.SetGCPercent(200)
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		b.Fatal(err)
	}
	began := time.Now()
	clock := func() time.Time { return now.Add(time.Since(began)) }
	return commands.New(commands.Config{Store: s, Catalog: catalog, Log: slog.Default(), Now: clock}), s
}

func reportPeak(b *testing.B) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		b.Fatal(err)
	}
	kib, _ := strconv.Atoi(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]))
	b.ReportMetric(float64(kib)/1024, "peak-MiB")
}

// BenchmarkBigServer asks for 30 leaderboards at once among 200,000 players, while another server keeps asking for its own.
func BenchmarkBigServer(b *testing.B) {
	const players = 200_000
	statements := []string{
		fmt.Sprintf(`INSERT INTO members (guild_id, user_id, name) `+numbers+`SELECT 1, i, 'Player number ' || i FROM n`, players),
		`INSERT INTO players (user_id, zone) SELECT user_id, 'UTC' FROM members`,
		fmt.Sprintf(`INSERT INTO summaries (user_id, variant, opened, through, streak) SELECT user_id, '', %[1]d, %[1]d, 1 + user_id %% 50 FROM members`, benchToday),
	}
	for _, view := range game.Views()[:4] {
		statements = append(statements, fmt.Sprintf(`INSERT INTO totals SELECT '%s', %d, user_id, 'both', 1 + user_id %% 997, 0, user_id %% 599 FROM members`, view, view.Since(benchToday)))
	}
	bot, _ := seededBot(b, statements...)
	ask := func(guild game.GuildID, user int, view game.View) string {
		person := game.Person{ID: game.UserID(user), Name: fmt.Sprint("Player number ", user)}
		return fmt.Sprint(bot.Handle(b.Context(), interaction.Request{
			Command: "clocks leaderboard", Guild: guild, User: person, Options: map[string]interaction.Value{"view": {Text: string(view)}},
		}).Messages)
	}
	var longest time.Duration
	for b.Loop() {
		var askers sync.WaitGroup
		for i := range 30 {
			askers.Go(func() {
				if reply := ask(1, i+1, game.Views()[i%5]); !strings.Contains(reply, fmt.Sprint(players, " players")) {
					b.Error(reply)
				}
			})
		}
		done := make(chan struct{})
		go func() { askers.Wait(); close(done) }()
		for user, answered := 100, false; !answered; user++ {
			began := time.Now()
			ask(2, user, game.ViewAll)
			longest = max(longest, time.Since(began))
			select {
			case <-done:
				answered = true
			case <-time.After(20 * time.Millisecond):
			}
		}
	}
	b.ReportMetric(float64(longest.Milliseconds()), "others-wait-ms")
	reportPeak(b)
}

// BenchmarkServerStreak has the last of 50,000 members carry a streak of 1,000 days.
func BenchmarkServerStreak(b *testing.B) {
	_, s := seededBot(b,
		fmt.Sprintf(`INSERT INTO members (guild_id, user_id, name) `+numbers+`SELECT 1, i, '' FROM n`, 50_000),
		fmt.Sprintf(`INSERT INTO results `+numbers+`SELECT 50000, i, 5, 5, 1, '', 0 FROM n`, 1000),
		`INSERT INTO totals SELECT 'today', puzzle, user_id, 'both', 10, 1, 0 FROM results`)
	for b.Loop() {
		if days, err := s.ServerStreak(b.Context(), 1, 1000); days != 1000 || err != nil {
			b.Fatal(days, err)
		}
	}
}

// BenchmarkExports has a player with 3,000 games of 15 steps press Export ten times a second, for three seconds.
func BenchmarkExports(b *testing.B) {
	bot, _ := seededBot(b,
		fmt.Sprintf(`INSERT INTO games (id, owner_id, guild_id, channel_id, locale, started_at, mode, board, difficulty, puzzle, lesson, race_id, first_game, deadline_at, log, acted_at) `+
			numbers+`SELECT i, 1, 1, 1, '', 1, 'practice', 1, '', 0, 0, 0, 0, 0, '123456789123456', 1 FROM n`, 3000),
		fmt.Sprintf(`INSERT INTO steps `+numbers+`SELECT id, 1400000000000000000 + i, i, 0, 1780000000000000 FROM games CROSS JOIN n`, 15))
	for b.Loop() {
		var presses sync.WaitGroup
		for range 30 {
			presses.Go(func() {
				if r := bot.Handle(b.Context(), interaction.Request{Kind: interaction.KindButton, ButtonID: "export", User: game.Person{ID: 1}}); r.Outcome == interaction.Failed {
					b.Error(r.Messages)
				}
			})
			time.Sleep(100 * time.Millisecond)
		}
		presses.Wait()
	}
	reportPeak(b)
}

package commands_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"clocksbot/commands"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/testing/storetest"
	"clocksbot/render"
)

const (
	benchPlayers = 5000
	benchToday   = game.Puzzle(911) // Monday 2026-06-29
)

// seedHistory gives each player of one server a solve on each of so many days
// up to today, with the games and totals that go with them.
func seedHistory(b *testing.B, location string, days game.Puzzle) {
	var puzzles []string
	for p := benchToday - days + 1; p <= benchToday; p++ {
		puzzles = append(puzzles, fmt.Sprintf("(%d, %d, %d)", p, p.Monday(), p.FirstOfMonth()))
	}
	const points = `SUM(10 - (score - par)), SUM(CASE WHEN score = par THEN 1 ELSE 0 END)`
	statements := []string{
		`CREATE TABLE calendar (today BIGINT PRIMARY KEY, week BIGINT, month BIGINT)`,
		`INSERT INTO calendar VALUES ` + strings.Join(puzzles, ","),
		fmt.Sprintf(`INSERT INTO members (guild_id, user_id, name) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			SELECT 1, i, 'Player number ' || i FROM n`, benchPlayers),
		`INSERT INTO results SELECT user_id, today, 5, 5 + (user_id * today / 7) % 4, 1, '' FROM members CROSS JOIN calendar`,
		`INSERT INTO games SELECT user_id * 1000 + puzzle, user_id, 1, 1, '', 1, 'daily', 1, '', puzzle, 0, 0, 0, 1, '12345', 1, 1, 1, '', '', '', 0, 0, '' FROM results`,
		`INSERT INTO players (user_id, zone) SELECT user_id, 'Europe/Berlin' FROM members`,
		fmt.Sprintf(`INSERT INTO summaries SELECT user_id, '', %[1]d, 0, %[2]d, %[2]d, 0, 0, %[2]d, %[2]d, 2, 1, 1, 1, 1, 1, %[1]d, 'scscsc' FROM members`, benchToday, days),
		`INSERT INTO totals SELECT 'all', 1, user_id, '', ` + points + ` FROM results GROUP BY user_id`,
	}
	for _, period := range []string{"today", "week", "month"} {
		statements = append(statements, fmt.Sprintf(
			`INSERT INTO totals SELECT '%[1]s', %[1]s, user_id, '', %[2]s FROM results JOIN calendar ON today = puzzle GROUP BY %[1]s, user_id`, period, points))
	}
	if storetest.PostgresURL() != "" { // Autovacuum would have done so by now.
		statements = append(statements, `VACUUM ANALYZE members, players, summaries, games, results, totals`)
	}
	db := storetest.Connect(b, location)
	for _, statement := range statements {
		storetest.Exec(b, db, statement)
	}
}

// BenchmarkHistory times whole commands, from request to reply, over a long history and a tenth of it.
func BenchmarkHistory(b *testing.B) {
	catalog, err := render.NewCatalog()
	if err != nil {
		b.Fatal(err)
	}
	for _, results := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(results, " results"), func(b *testing.B) {
			location, now := storetest.Location(b), benchToday.Date().Add(12*time.Hour)
			bot := commands.New(commands.Config{Store: storetest.Open(b, location), Catalog: catalog, Log: slog.Default(), Now: func() time.Time { return now }})
			seedHistory(b, location, game.Puzzle(results/benchPlayers))
			measure := func(name string, req interaction.Request, want string) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						req.Guild, req.User.ID = 1, req.User.ID%benchPlayers+1
						req.User.Name = fmt.Sprint("Player number ", req.User.ID)
						if reply := fmt.Sprint(bot.Handle(b.Context(), req).Messages); !strings.Contains(reply, want) {
							b.Fatal(reply)
						}
					}
				})
			}
			for _, view := range game.Views()[:5] { // those of the daily
				options := map[string]interaction.Value{"view": {Text: string(view)}}
				measure(string(view), interaction.Request{Command: "clocks leaderboard", Options: options}, fmt.Sprint(benchPlayers, " players"))
			}
			measure("stats", interaction.Request{Command: "clocks stats"}, fmt.Sprint("Played ", results/benchPlayers))
		})
	}
}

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

const benchToday = game.Puzzle(911) // Monday 2026-06-29

// addBothDailies adds up the totals of the two daily puzzles.
const addBothDailies = `INSERT INTO totals SELECT period, since, user_id, 'both', SUM(points), SUM(crowns), SUM(spared) FROM totals GROUP BY period, since, user_id`

// seedHistory gives each player of one server a solve of both dailies on each of so many days
// up to today, with the games and totals that go with them.
func seedHistory(b *testing.B, location string, players int, days game.Puzzle) {
	var puzzles []string
	for p := benchToday - days + 1; p <= benchToday; p++ {
		puzzles = append(puzzles, fmt.Sprintf("(%d, %d, %d)", p, p.Monday(), p.FirstOfMonth()))
	}
	const sums = `SUM(10 - (score - par)), SUM(CASE WHEN score = par THEN 1 ELSE 0 END), SUM(spared)`
	statements := []string{
		`CREATE TABLE calendar (today BIGINT PRIMARY KEY, week BIGINT, month BIGINT)`,
		`INSERT INTO calendar VALUES ` + strings.Join(puzzles, ","),
		`CREATE TABLE dailies (number BIGINT, variant TEXT PRIMARY KEY, mode TEXT)`,
		`INSERT INTO dailies VALUES (0, '', 'daily'), (1, 'wild', 'wild_daily')`,
		fmt.Sprintf(`INSERT INTO members (guild_id, user_id, name) WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
			SELECT 1, i, 'Player number ' || i FROM n`, players),
		`INSERT INTO results SELECT user_id, today, 5, 5 + (user_id * (today + number) / 7) % 4, 1, variant, user_id * (today + number) % 599
			FROM members CROSS JOIN dailies CROSS JOIN calendar`,
		`INSERT INTO games (id, owner_id, guild_id, channel_id, locale, started_at, mode, board, difficulty, puzzle, lesson, race_id, first_game, deadline_at, log, acted_at, ended, ranked, variant)
			SELECT (user_id * 2 + number) * 1000 + puzzle, user_id, 1, 1, '', 1, mode, 1, '', puzzle, 0, 0, 0, 1, '12345', 1, 1, 1, variant FROM results JOIN dailies USING (variant)`,
		`INSERT INTO players (user_id, zone) SELECT user_id, 'Europe/Berlin' FROM members`,
		fmt.Sprintf(`INSERT INTO summaries SELECT user_id, variant, %[1]d, 0, %[2]d, %[2]d, 0, 0, %[2]d, %[2]d, 2, 1, 1, 1, 1, 1, %[1]d, 'scscsc' FROM members CROSS JOIN dailies`, benchToday, days),
		`INSERT INTO totals SELECT 'all', 1, user_id, variant, ` + sums + ` FROM results GROUP BY variant, user_id`,
	}
	for _, period := range []string{"today", "week", "month"} {
		statements = append(statements, fmt.Sprintf(
			`INSERT INTO totals SELECT '%[1]s', %[1]s, user_id, variant, %[2]s FROM results JOIN calendar ON today = puzzle GROUP BY %[1]s, variant, user_id`, period, sums))
	}
	statements = append(statements, addBothDailies)
	if storetest.PostgresURL() != "" { // Autovacuum would have done so by now.
		statements = append(statements, `VACUUM ANALYZE members, players, summaries, games, results, totals`)
	}
	db := storetest.Connect(b, location)
	for _, statement := range statements {
		storetest.Exec(b, db, statement)
	}
}

// BenchmarkHistory times whole commands, from request to reply, over a short history, over a long one, and in a very large server.
func BenchmarkHistory(b *testing.B) {
	catalog, err := render.NewCatalog()
	if err != nil {
		b.Fatal(err)
	}
	for _, size := range []struct{ players, days int }{{5000, 10}, {5000, 100}, {50_000, 2}} {
		players, results := size.players, size.players*size.days*len(game.DailyVariants())
		b.Run(fmt.Sprint(results, " results of ", players, " players"), func(b *testing.B) {
			location, now := storetest.Location(b), benchToday.Date().Add(12*time.Hour)
			bot := commands.New(commands.Config{Store: storetest.Open(b, location), Catalog: catalog, Log: slog.Default(), Now: func() time.Time { return now }})
			seedHistory(b, location, players, game.Puzzle(size.days))
			measure := func(name string, req interaction.Request, want string) {
				b.Run(name, func(b *testing.B) {
					for b.Loop() {
						req.Guild, req.User.ID = 1, req.User.ID%game.UserID(players)+1
						req.User.Name = fmt.Sprint("Player number ", req.User.ID)
						if reply := fmt.Sprint(bot.Handle(b.Context(), req).Messages); !strings.Contains(reply, want) {
							b.Fatal(reply)
						}
					}
				})
			}
			for _, view := range game.Views()[:5] { // those of the daily
				options := map[string]interaction.Value{"view": {Text: string(view)}}
				measure(string(view), interaction.Request{Command: "clocks leaderboard", Options: options}, fmt.Sprint(players, " players"))
			}
			measure("stats", interaction.Request{Command: "clocks stats"}, fmt.Sprint("Played ", size.days))
		})
	}
}

package commands_test

import (
	"fmt"
	"testing"

	"clocksbot/internal/game"
	"clocksbot/internal/news"
)

// seedNews returns the statements for a server whose members have all played both dailies on each of some days.
func seedNews(members int, first, last game.Puzzle) []string {
	statements := []string{fmt.Sprintf(`INSERT INTO members (guild_id, user_id, name) `+numbers+`SELECT 1, i, 'Player number ' || i FROM n`, members)}
	for _, variant := range game.DailyVariants() {
		for day := first; day <= last; day++ {
			statements = append(statements,
				fmt.Sprintf(`INSERT INTO day_results SELECT %d, user_id, '%s', 1, user_id %% 2, 0, 0, CASE WHEN user_id %% 100 = 0 THEN 7 ELSE 0 END FROM members`, day, variant),
				fmt.Sprintf(`INSERT INTO results SELECT user_id, %d, 5, 6 - user_id %% 2, 1, '%s', 0 FROM members`, day, variant),
				fmt.Sprintf(`INSERT INTO totals SELECT 'today', %d, user_id, '%s', 9 + user_id %% 2, 0, 0 FROM members`, day, variant),
				fmt.Sprintf(`INSERT INTO tallies VALUES (%d, 1, '%s', %d, %[3]d, %[3]d / 2)`, day, variant, members))
		}
		for _, view := range []game.View{game.ViewWeek, game.ViewMonth} {
			statements = append(statements, fmt.Sprintf(`INSERT INTO totals SELECT '%s', %d, user_id, '%s', 1 + user_id %% 70, 0, user_id %% 599 FROM members`, view, view.Since(last), variant))
		}
	}
	return append(statements, addBothDailies)
}

// BenchmarkPost makes the post of a server of 200,000, who all play both dailies. Monday's also finds the week's champions.
func BenchmarkPost(b *testing.B) {
	sunday := game.Puzzle(889)
	for _, history := range []game.Puzzle{1, 8} {
		for name, day := range map[string]game.Puzzle{"Sunday": sunday, "Monday": sunday + 1} {
			b.Run(fmt.Sprintf("%s after %d days", name, history), func(b *testing.B) {
				_, s := seededBot(b, seedNews(200_000, day-history, day-1)...)
				for b.Loop() {
					post, err := s.PreviewPost(b.Context(), news.Server{ID: 1}, day)
					if err != nil || post.ServerStreak != int(history) || len(post.AtPar.Entries) != news.NamedAtPar || len(post.Champions) != int(day-sunday) {
						b.Fatal(post, err)
					}
				}
			})
		}
	}
}

// BenchmarkResultLine reads the line on a player's result, in a server where everyone has played.
func BenchmarkResultLine(b *testing.B) {
	for _, members := range []int{5000, 200_000} {
		b.Run(fmt.Sprint(members, " members"), func(b *testing.B) {
			_, s := seededBot(b, seedNews(members, benchToday, benchToday)...)
			for b.Loop() {
				if tally, err := s.TallyBeside(b.Context(), 1, game.Game{Origin: game.Origin{Owner: 1}, Puzzle: benchToday}); err != nil || tally.Played != members {
					b.Fatal(tally, err)
				}
			}
		})
	}
}

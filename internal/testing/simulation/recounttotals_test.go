package simulation

import (
	"fmt"
	"time"

	"clocksbot/internal/game"
)

// A period is a day, a week, a month or all time, named by its view and its first puzzle.
type period struct {
	View  game.View
	Since int
}

type playerPeriod struct {
	Player int64
	Period period
}

var dateOfPuzzleOne = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC) // a Monday

func periodsAround(puzzle int) []period {
	dayOfMonth := dateOfPuzzleOne.AddDate(0, 0, puzzle-1).Day()
	return []period{{game.ViewToday, puzzle}, {game.ViewWeek, puzzle - (puzzle-1)%7}, {game.ViewMonth, puzzle - dayOfMonth + 1}, {game.ViewAll, 1}}
}

// recountTotals checks every stored total, and then each group's leaderboards for the day that has just ended in UTC.
func (s *simulation) recountTotals(in series, histories map[int64]history, streaks map[int64]int) {
	totals, stored := map[playerPeriod]total{}, map[playerPeriod]total{}
	for player, h := range histories {
		for puzzle, r := range h {
			for _, p := range periodsAround(puzzle) {
				if key := (playerPeriod{player, p}); r.Solved {
					totals[key] = totals[key].plus(r)
				}
			}
		}
	}
	for _, r := range s.rows(`SELECT * FROM totals WHERE variant = '` + string(in.variant) + `'`) {
		stored[playerPeriod{r.int64("user_id"), period{game.View(r.Row["period"]), r.int("since")}}] = total{r.int("points"), r.int("crowns")}
	}
	expectEqual(s, in.mode+" totals", totals, stored)

	yesterday := int(s.midnight.Sub(dateOfPuzzleOne) / day)
	for guild, members := range s.listedMembers() {
		ranking := game.Ranking{Guild: guild, Variant: in.variant, View: game.ViewStreak, Day: game.Puzzle(yesterday)}
		s.expectLeaderboard(ranking, members, func(player int64) int { return streaks[player] })
		for _, p := range periodsAround(yesterday) {
			ranking.View = p.View
			s.expectLeaderboard(ranking, members, func(player int64) int { return totals[playerPeriod{player, p}].Points })
		}
	}
}

// listedMembers returns those who may appear on the leaderboards of each server and group DM.
func (s *simulation) listedMembers() map[game.GuildID][]int64 {
	listed := map[game.GuildID][]int64{}
	for _, m := range s.rows(`SELECT * FROM members WHERE hidden = 0 AND departed = 0 AND user_id NOT IN (SELECT user_id FROM players WHERE unlisted = 1)`) {
		guild := game.GuildID(m.int64("guild_id"))
		listed[guild] = append(listed[guild], m.int64("user_id"))
	}
	return listed
}

// expectLeaderboard checks that a leaderboard holds exactly the members whose figure is above zero.
func (s *simulation) expectLeaderboard(ranking game.Ranking, members []int64, figureOf func(player int64) int) {
	want, got := map[int64]int{}, map[int64]int{}
	for _, player := range members {
		if figure := figureOf(player); figure > 0 {
			want[player] = figure
		}
	}
	standings, err := s.Store.Standings(s.T.Context(), ranking, s.Now())
	s.Check(err)
	for _, score := range standings {
		got[int64(score.Player)] = int(score.Total)
	}
	expectEqual(s, fmt.Sprintf("the %s %s leaderboard of %d", ranking.Variant.Name(), ranking.View, ranking.Guild), want, got)
}

package simulation

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"clocksbot/internal/news"

	"clocksbot/internal/game"
)

// A period is a day, a week, a month or all time, named by its view and its first puzzle.
type period struct {
	View  game.View
	Since int
}

// figures are what a player is ranked by. The total is points, or days of streak.
type figures struct{ Total, Crowns, Spared int }

// beats goes by the time spared. Every puzzle that is not solved counts as ten minutes, so whoever spared more took less.
func (f figures) beats(other figures) bool {
	return f.Total > other.Total || f.Total == other.Total && f.Spared > other.Spared
}

// A line is a player's place on a leaderboard.
type line struct {
	Figures figures
	Rank    int
	ByTime  bool // somebody with the same total is behind
}

// A ledger holds each player's figures in each period.
type ledger map[period]map[int64]figures

func (l ledger) add(p period, player int64, more figures) {
	if l[p] == nil {
		l[p] = map[int64]figures{}
	}
	f := l[p][player]
	l[p][player] = figures{f.Total + more.Total, f.Crowns + more.Crowns, f.Spared + more.Spared}
}

func (l ledger) addHistory(player int64, h history) {
	for puzzle, r := range h {
		if !r.Solved {
			continue
		}
		earned := total{}.plus(r)
		for _, p := range periodsAround(puzzle) {
			l.add(p, player, figures{earned.Points, earned.Crowns, r.Spared})
		}
	}
}

var dateOfPuzzleOne = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC) // a Monday

func periodsAround(puzzle int) []period {
	dayOfMonth := dateOfPuzzleOne.AddDate(0, 0, puzzle-1).Day()
	return []period{{game.ViewToday, puzzle}, {game.ViewWeek, puzzle - (puzzle-1)%7}, {game.ViewMonth, puzzle - dayOfMonth + 1}, {game.ViewAll, 1}}
}

// recountTotals checks every stored total of one daily or of both, and then each group's leaderboards for the day that has just ended in UTC.
func (s *simulation) recountTotals(variant game.Variant, dailies ...map[int64]history) {
	totals, stored := ledger{}, ledger{}
	for _, histories := range dailies {
		for player, h := range histories {
			totals.addHistory(player, h)
		}
	}
	for _, r := range s.rows(`SELECT * FROM totals WHERE variant = '` + string(variant) + `'`) {
		stored.add(period{game.View(r.Row["period"]), r.int("since")}, r.int64("user_id"), figures{r.int("points"), r.int("crowns"), r.int("spared")})
	}
	expectEqual(s, variant.Name()+" totals", totals, stored)

	yesterday := int(s.midnight.Sub(dateOfPuzzleOne) / day)
	for guild, members := range s.listedMembers() {
		for _, p := range periodsAround(yesterday) {
			table := s.table(members, totals[p])
			s.expectLeaderboard(game.Ranking{Guild: guild, Variant: variant, View: p.View, Day: game.Puzzle(yesterday)}, table)
			if variant == game.Both && (p.View == game.ViewWeek || p.View == game.ViewMonth) {
				s.expectLeaders(news.Contest{Guild: guild, View: p.View, Since: game.Puzzle(p.Since)}, table)
			}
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

// table ranks the members whose total is above zero.
func (s *simulation) table(members []int64, everyone map[int64]figures) map[int64]line {
	ranked := maps.Clone(everyone)
	maps.DeleteFunc(ranked, func(player int64, f figures) bool { return f.Total == 0 || !slices.Contains(members, player) })
	table := map[int64]line{}
	for player, place := range rank(ranked, figures.beats) {
		own := line{Figures: ranked[player], Rank: place}
		for _, other := range ranked {
			if other.Total == own.Figures.Total && own.Figures.beats(other) {
				own.ByTime = true
				s.counts.AheadByTime++
			}
		}
		table[player] = own
	}
	return table
}

// expectLeaderboard checks that a leaderboard holds exactly the lines of a table, in order.
func (s *simulation) expectLeaderboard(ranking game.Ranking, table map[int64]line) {
	standings, err := s.Store.Standings(s.T.Context(), ranking, s.Now())
	s.Check(err)
	got := map[int64]line{}
	var ranks []int
	for _, e := range standings.Entries(0, len(standings)) {
		got[int64(e.ID)] = line{figures{e.Total, e.Crowns, int(e.Spared)}, e.Rank, e.Faster}
		ranks = append(ranks, e.Rank)
	}
	name := fmt.Sprintf("the %s %s leaderboard of %d", ranking.Variant.Name(), ranking.View, ranking.Guild)
	expectEqual(s, name, table, got)
	expectEqual(s, "the order of "+name, slices.Sorted(slices.Values(ranks)), ranks)
}

// expectLeaders checks that the first players of a table would be the champions. A decided contest ignores later results, so it is skipped.
func (s *simulation) expectLeaders(contest news.Contest, table map[int64]line) {
	leaders, decided, err := s.Store.Champions(s.T.Context(), contest)
	s.Check(err)
	if decided {
		return
	}
	type title struct {
		Points int
		ByTime bool
	}
	want, got := map[int64]title{}, map[int64]title{}
	for player, l := range table {
		if l.Rank == 1 {
			want[player] = title{l.Figures.Total, l.ByTime}
		}
	}
	for _, e := range leaders.Entries {
		got[int64(e.ID)] = title{leaders.Points, leaders.OnTime}
	}
	expectEqual(s, fmt.Sprintf("the leaders of %+v", contest), want, got)
}

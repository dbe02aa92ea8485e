package simulation

import (
	"fmt"
	"maps"
	"slices"

	"clocksbot/internal/game"
)

// A series is one of the daily puzzles, with the mode of its games.
type series struct {
	variant game.Variant
	mode    string
}

var dailySeries = []series{{game.Classic, "daily"}, {game.Wild, "wild_daily"}}

type result struct {
	Par, Score int
	Solved     bool
}

// A total is the points and crowns of one result or of several.
type total struct{ Points, Crowns int }

func (t total) plus(r result) total {
	if r.Solved {
		t.Points += max(1, 10-(r.Score-r.Par))
	}
	if r.Solved && r.Score == r.Par {
		t.Crowns++
	}
	return t
}

// A history is one player's results by the number of their puzzle.
type history map[int]result

// A record is a history added up.
type record struct {
	Total                                       total
	Played, Solved, Streak, BestStreak, Freezes int
}

// addUp goes through the days one by one. A day without a result is missed if it is before the puzzle until.
func (h history) addUp(until int) (r record) {
	puzzles := slices.Sorted(maps.Keys(h))
	if len(puzzles) == 0 {
		return r
	}
	for puzzle := puzzles[0]; puzzle < until || puzzle <= puzzles[len(puzzles)-1]; puzzle++ {
		switch r.Total = r.Total.plus(h[puzzle]); {
		case h[puzzle].Solved:
			r.Solved++
			r.Streak++
			r.BestStreak = max(r.BestStreak, r.Streak)
			if r.Streak%7 == 0 && r.Freezes < 2 {
				r.Freezes++
			}
		case r.Freezes > 0:
			r.Freezes--
		default:
			r.Streak = 0
		}
	}
	r.Played = len(h)
	return r
}

func (s *simulation) recountDailies(in series) {
	histories, open := s.replayDailies(in)
	stored := map[int64]history{}
	for _, r := range s.rows(`SELECT * FROM results WHERE variant = '` + string(in.variant) + `'`) {
		note(stored, r.int64("user_id"), r.int("puzzle"), result{r.int("par"), r.int("score"), r.int("solved") == 1})
	}
	expectEqual(s, in.mode+" results", histories, stored)

	streaks := map[int64]int{}
	for _, p := range s.players {
		player, err := s.Store.Player(s.T.Context(), in.variant, game.UserID(p.ID), s.Now())
		s.Check(err)
		until := int(player.Today(s.Now()))
		for _, puzzle := range open[p.ID] {
			if later := func(other int) bool { return other > puzzle }; !slices.ContainsFunc(slices.Collect(maps.Keys(histories[p.ID])), later) {
				until = min(until, puzzle) // The player can still save this day.
			}
		}
		want, got := histories[p.ID].addUp(until), player.Standing(s.Now())
		expectEqual(s, fmt.Sprintf("the %s record of %d, from %v", in.mode, p.ID, histories[p.ID]), want,
			record{total{got.Points, got.Crowns}, got.Played, got.Solved, got.Streak, got.BestStreak, got.Freezes})
		streaks[p.ID] = want.Streak
	}
	s.recountTotals(in, histories, streaks)
}

// replayDailies returns the results of the games that ended in time, and the puzzles of those that still can.
func (s *simulation) replayDailies(in series) (histories map[int64]history, open map[int64][]int) {
	histories, open = map[int64]history{}, map[int64][]int{}
	for _, g := range s.rows(`SELECT * FROM games WHERE mode = '` + in.mode + `'`) {
		switch a, owner, deadline := g.replay(), g.int64("owner_id"), g.int64("deadline_at"); {
		case a.over && g.int64("acted_at") < deadline:
			note(histories, owner, g.int("puzzle"), result{a.par, a.score, a.solved()})
		case !a.over && s.Now().UnixMicro() < deadline:
			open[owner] = append(open[owner], g.int("puzzle"))
		}
	}
	return histories, open
}

func note(histories map[int64]history, player int64, puzzle int, r result) {
	if histories[player] == nil {
		histories[player] = history{}
	}
	histories[player][puzzle] = r
}

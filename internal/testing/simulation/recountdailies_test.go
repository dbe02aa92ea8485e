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
	Spared     int // how many seconds its time was under ten minutes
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

// recountDailies checks the results, records and streaks of one daily puzzle, and returns the results.
func (s *simulation) recountDailies(in series) map[int64]history {
	histories, open := s.replayDailies(in)
	stored := map[int64]history{}
	for _, r := range s.rows(`SELECT * FROM results WHERE variant = '` + string(in.variant) + `'`) {
		note(stored, r.int64("user_id"), r.int("puzzle"), result{r.int("par"), r.int("score"), r.int("solved") == 1, r.int("spared")})
	}
	expectEqual(s, in.mode+" results", histories, stored)

	streaks := map[int64]figures{}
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
		streaks[p.ID] = figures{Total: want.Streak}
	}
	for guild, members := range s.listedMembers() {
		s.expectLeaderboard(game.Ranking{Guild: guild, Variant: in.variant, View: game.ViewStreak}, s.table(members, streaks))
	}
	return histories
}

// replayDailies returns the results of the games that ended in time, and the puzzles of those that still can.
func (s *simulation) replayDailies(in series) (histories map[int64]history, open map[int64][]int) {
	histories, open = map[int64]history{}, map[int64][]int{}
	for _, g := range s.rows(`
		SELECT *, COALESCE((SELECT interaction_id FROM steps WHERE game_id = games.id ORDER BY seq DESC LIMIT 1), 0) AS last_press
		FROM games WHERE mode = '` + in.mode + `'`) {
		switch a, owner, deadline := g.replay(), g.int64("owner_id"), g.int64("deadline_at"); {
		case a.over && g.int64("acted_at") < deadline:
			r := result{Par: a.par, Score: a.score, Solved: a.solved()}
			if r.Solved {
				r.Spared = max(0, tenMinutes-g.seconds())
			}
			note(histories, owner, g.int("puzzle"), r)
		case !a.over && s.Now().UnixMicro() < deadline:
			open[owner] = append(open[owner], g.int("puzzle"))
		}
	}
	return histories, open
}

const tenMinutes = 600

// seconds returns the whole seconds from the interaction that dealt a row of games to its last press.
func (r row) seconds() int {
	madeAt := func(id int64) int64 { return id>>22 + 1420070400000 } // Discord's formula, in milliseconds
	dealtAt := madeAt(r.int64("id"))
	if r.int64("id") < 0 { // The interaction dealt several games.
		dealtAt = r.int64("started_at") / 1000
	}
	return int(madeAt(r.int64("last_press"))-dealtAt) / 1000
}

func note(histories map[int64]history, player int64, puzzle int, r result) {
	if histories[player] == nil {
		histories[player] = history{}
	}
	histories[player][puzzle] = r
}

package simulation

import (
	"cmp"
	"fmt"

	"clocksbot/internal/game"
)

// A finish is how well a racer solved the board.
type finish struct {
	score int
	taken int64
}

func (f finish) beats(other finish) bool {
	return cmp.Or(cmp.Compare(f.score, other.score), cmp.Compare(f.taken, other.taken)) < 0
}

// recountRaces checks the places of each closed race against its games, and the totals on each round's card against the places.
func (s *simulation) recountRaces() {
	places := s.rows(`SELECT * FROM race_places`)
	finishes := s.replayRaces()
	// A race of over 29 days ago may have lost some of its games to retention.
	for _, r := range s.rows(fmt.Sprint(`SELECT * FROM races WHERE started_at > `, s.Now().Add(-29*day).UnixMicro())) {
		id := r.int64("id")
		race, err := s.Store.Race(s.T.Context(), game.ID(id))
		s.Check(err)
		if race.Phase(s.Now()) != game.Closed {
			continue
		}
		stored := map[int64]int{}
		for _, p := range places {
			if p.int64("race_id") == id {
				stored[p.int64("user_id")] = p.int("place")
			}
		}
		if r.int("challenge") == 1 { // Its places are shown, but never stored.
			expectEqual(s, fmt.Sprint("the stored places in challenge ", id), nil, stored)
			for _, place := range race.Places(s.Now()) {
				stored[int64(place.ID)] = place.Rank
			}
		}
		if s.racedByLeaver[id] { // A deleted racer may leave a gap, so only the order can be checked.
			stored = rank(stored, cmp.Less[int])
		}
		expectEqual(s, fmt.Sprint("the places in race ", id), rank(finishes[id], finish.beats), stored)

		if match := r.int64("match_id"); match != 0 {
			onCard := map[int64]int{}
			for _, entry := range race.Totals(s.Now()) {
				onCard[int64(entry.ID)] = entry.Total
			}
			expectEqual(s, fmt.Sprintf("the points after round %d of match %d", r.int("round"), match), matchPoints(places, r), onCard)
		}
	}
}

// replayRaces returns the finishes of those who solved the board, by race and player.
func (s *simulation) replayRaces() map[int64]map[int64]finish {
	finishes := map[int64]map[int64]finish{}
	for _, g := range s.rows(`SELECT * FROM games WHERE race_id <> 0`) {
		if a, race := g.replay(), g.int64("race_id"); a.solved() {
			if finishes[race] == nil {
				finishes[race] = map[int64]finish{}
			}
			finishes[race][g.int64("owner_id")] = finish{a.score, g.int64("acted_at") - g.int64("started_at")}
		}
	}
	return finishes
}

// rank gives each player the place after all those who beat them.
func rank[T any](results map[int64]T, beats func(T, T) bool) map[int64]int {
	places := map[int64]int{}
	for player, own := range results {
		places[player] = 1
		for _, other := range results {
			if beats(other, own) {
				places[player]++
			}
		}
	}
	return places
}

// matchPoints adds up a race and the earlier rounds of its match. A round that nobody joined is played again under the same number.
func matchPoints(places []row, race row) map[int64]int {
	earned := map[int]int{1: 10, 2: 8, 3: 6, 4: 5, 5: 4, 6: 3, 7: 2}
	points := map[int64]int{}
	for _, p := range places {
		if p.int64("race_id") == race.int64("id") || p.int64("match_id") == race.int64("match_id") && p.int("round") < race.int("round") {
			points[p.int64("user_id")] += max(1, earned[p.int("place")])
		}
	}
	return points
}

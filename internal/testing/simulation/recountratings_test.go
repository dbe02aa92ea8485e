package simulation

import (
	"fmt"
	"math"

	"clocksbot/internal/game"
)

// A rating is a player's Glicko-2 figures in points, with their count of boards.
type rating struct {
	Value, Deviation float64
	Boards, Wins     int
}

// recountRatings checks each verdict against its game's log, and then rates every player's boards again in order.
func (s *simulation) recountRatings() {
	verdicts, stored := map[int64]bool{}, map[int64]bool{}
	for _, g := range s.rows(`SELECT * FROM games WHERE mode = 'ladder'`) {
		if a := g.replay(); a.over || a.score+a.toGo > a.par {
			verdicts[g.int64("id")] = a.solved() && a.score == a.par
		}
	}
	for _, b := range s.rows(`SELECT * FROM rated_boards WHERE game_id IN (SELECT id FROM games)`) { // Old games are deleted.
		stored[b.int64("game_id")] = b.int("won") == 1
	}
	expectEqual(s, "the verdicts of rated boards", verdicts, stored)

	boards := map[int64][]row{}
	for _, b := range s.rows(`SELECT * FROM rated_boards ORDER BY rated_at`) {
		boards[b.int64("user_id")] = append(boards[b.int64("user_id")], b)
	}
	for _, p := range s.players {
		got, _, err := s.Store.Rating(s.T.Context(), game.UserID(p.ID))
		s.Check(err)
		expectEqual(s, fmt.Sprint("the rating of ", p.ID), rate(boards[p.ID]), rating{got.Value, got.Deviation, got.Boards, got.Wins})
	}
}

// rate applies Glicko-2 to rows of rated_boards. Each board is a rating period, and so is each whole idle day.
func rate(boards []row) (r rating) {
	const (
		scale                             = 173.7178
		firstRating, lowestRating         = 1100, 400
		firstDeviation, deviationOfBoards = 250 / scale, 100 / scale
	)
	mu, phi, sigma := firstRating/scale, firstDeviation, 0.06
	weight := 1 / math.Sqrt(1+3*deviationOfBoards*deviationOfBoards/(math.Pi*math.Pi))
	for i, b := range boards {
		if i > 0 {
			idleDays := (b.int64("rated_at") - boards[i-1].int64("rated_at")) / day.Microseconds()
			phi = min(firstDeviation, math.Sqrt(phi*phi+float64(idleDays)*sigma*sigma))
		}
		expected := 1 / (1 + math.Exp(-weight*(mu-float64(b.int("board_rating"))/scale)))
		variance := 1 / (weight * weight * expected * (1 - expected))
		gain := weight * (float64(b.int("won")) - expected)
		sigma = newVolatility(sigma, phi*phi+variance, variance*gain)
		phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+1/variance)
		mu = max(lowestRating/scale, mu+phi*phi*gain)
		r = rating{mu * scale, phi * scale, r.Boards + 1, r.Wins + b.int("won")}
	}
	return r
}

// newVolatility solves Glicko-2's equation by fixed-point iteration, which settles quickly because volatilities are small.
func newVolatility(sigma, variance, delta float64) float64 {
	const tau = 0.5
	square := sigma * sigma
	for range 20 {
		sum := variance + square
		square = sigma * sigma * math.Exp(tau*tau*square*(delta*delta-sum)/(2*sum*sum))
	}
	return math.Sqrt(square)
}

package game

import (
	"cmp"
	"slices"
	"time"

	"clocksbot/solver"
)

const (
	// boardDeviation is the uncertainty of a board's rating, which comes from a formula that has not been tested on people.
	boardDeviation = 100
	// ladderMargin is how far below the player's rating boards are chosen, so that they win about two in three.
	ladderMargin = 125

	// RankedBoards is how many rated boards put a player on the leaderboard.
	RankedBoards = 10
	// RankedFor is how long after their last one they stay there.
	RankedFor = 30 * 24 * time.Hour
)

// Features are what a board is rated by. They are stored with its result, so that the formula can be refitted.
type Features struct {
	Variant   Variant
	Par, Laps int
	Clues     int // the clocks in the largest clue that its keypad needs; zero on Tangle
}

// Features returns those of the game's starting board.
func (g Game) Features() Features {
	f := Features{Variant: g.Variant, Par: g.Par(), Laps: g.Keypad.Laps(g.Start)}
	if g.Variant == Wild {
		f.Clues = g.Keypad.Clues()
	}
	return f
}

// Rating returns the rating of a board with these features.
func (f Features) Rating() int {
	rating := 700 + 80*f.Par + 30*f.Laps + 150*max(0, f.Clues-2)
	if f.Variant == Tangle {
		rating += 700
	}
	return rating
}

// A rung is one class of board on the ladder.
type rung struct {
	variant Variant
	recipe  solver.Recipe
}

var rungs = func() (all []rung) {
	for par := 2; par <= 9; par++ {
		maxLaps := 0
		if par > 6 {
			maxLaps = anyLaps
		}
		all = append(all, rung{Wild, wild(par, par, maxLaps, 2)})
	}
	for par := 8; par <= 12; par++ {
		all = append(all, rung{Wild, wild(par, par, anyLaps, 3)})
	}
	for par := 4; par <= 10; par++ {
		all = append(all, rung{Tangle, tangle(par, par, 0, anyLaps)})
	}
	return all
}()

// typicalRating estimates the rating of the rung's boards. If they may have laps, it assumes one for each press beyond five.
func (r rung) typicalRating() int {
	f := Features{Variant: r.variant, Par: r.recipe.MinPar, Laps: min(r.recipe.MaxLaps, max(0, r.recipe.MinPar-5))}
	if r.variant == Wild {
		f.Clues = r.recipe.Clues
	}
	return f.Rating()
}

// NewRated returns a board for a player of this rating, from one of the two nearest rungs.
func NewRated(origin Origin, r Rating, intN func(int) int) Game {
	distance := func(to rung) int {
		gap := to.typicalRating() - (r.Points() - ladderMargin)
		return max(gap, -gap)
	}
	nearest := slices.SortedStableFunc(slices.Values(rungs), func(a, b rung) int { return cmp.Compare(distance(a), distance(b)) })
	chosen := nearest[0]
	if distance(nearest[1]) < ladderMargin {
		chosen = nearest[intN(2)]
	}
	deal := Deal{Variant: chosen.variant}
	deal.Keypad, deal.Board = chosen.recipe.Deal(intN)
	return deal.Begin(origin, Ladder)
}

// A Verdict says how a rated board went.
type Verdict uint8

// The verdicts.
const (
	Undecided Verdict = iota
	Won
	Lost
)

// Verdict returns Won for a solve at par, and Lost as soon as par is out of reach:
// at a wrong press, a hint or giving up. It never changes after that.
func (g Game) Verdict() Verdict {
	switch state := g.State(); {
	case g.Log == "":
		return Undecided
	case state.Status == GaveUp || state.Score+g.Keypad.Par(state.Board) > g.Par():
		return Lost
	case state.Status == Solved:
		return Won
	}
	return Undecided
}

func awaitsVerdict(g Game) bool { return g.Verdict() == Undecided }

// CanBeRated reports whether a rated board has no verdict yet, and can still be played for one.
func (g Game) CanBeRated() bool { return awaitsVerdict(g) && !g.Ended }

// A RatingChange is what one board did to a player's points.
type RatingChange struct{ Before, After int }

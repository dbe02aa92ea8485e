package game

import (
	"cmp"
	"math"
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
	g := deal.Begin(origin, Ladder)
	g.Fresh = true
	return g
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

// The constants of Glicko-2, by Mark Glickman. Each board is a rating period, and so is each idle day.
const (
	startRating     = 1100
	startDeviation  = 250
	startVolatility = 0.06
	// tau limits how fast the volatility changes.
	tau = 0.5
	// glickoScale converts rating points to the units of Glicko-2's formulas.
	glickoScale = 173.7178
	// minRating is the lowest rating. It keeps a player who loses often within reach of the easiest boards.
	minRating = 400
)

// A Rating is a player's strength on the ladder. The zero Rating has played no board.
type Rating struct {
	Value, Deviation, Volatility float64
	Boards, Wins                 int
	RatedAt                      time.Time
}

// Points returns the rating as it is shown.
func (r Rating) Points() int { return int(math.Round(r.orStart().Value)) }

func (r Rating) orStart() Rating {
	if r.Deviation == 0 {
		r.Value, r.Deviation, r.Volatility = startRating, startDeviation, startVolatility
	}
	return r
}

// After returns the rating once a board of the given rating has been won or lost.
func (r Rating) After(board int, won bool, now time.Time) Rating {
	r = r.orStart()
	if r.Boards > 0 {
		idleDays := max(0, math.Floor(now.Sub(r.RatedAt).Hours()/24))
		r.Deviation = min(startDeviation, math.Hypot(r.Deviation, glickoScale*r.Volatility*math.Sqrt(idleDays)))
	}
	o := opponent{value: float64(board), deviation: boardDeviation}
	if won {
		o.score = 1
		r.Wins++
	}
	r = r.against(o)
	r.Value, r.Boards, r.RatedAt = max(r.Value, minRating), r.Boards+1, now
	return r
}

type opponent struct{ value, deviation, score float64 }

// against updates the rating for one rating period with these results.
func (r Rating) against(opponents ...opponent) Rating {
	var information, surprise float64
	for _, o := range opponents {
		spread := o.deviation / glickoScale
		weight := 1 / math.Sqrt(1+3*spread*spread/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-o.value)/glickoScale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (o.score - expected)
	}
	phi := r.Deviation / glickoScale
	r.Volatility = nextVolatility(r.Volatility, phi*phi+1/information, surprise/information)
	variance := 1 / (1/(phi*phi+r.Volatility*r.Volatility) + information)
	r.Value, r.Deviation = r.Value+glickoScale*variance*surprise, glickoScale*math.Sqrt(variance)
	return r
}

// nextVolatility solves Glicko-2's equation by bisection. The range that it searches
// is far wider than one period can move the volatility.
func nextVolatility(sigma, variance, delta float64) float64 {
	before := math.Log(sigma * sigma)
	low, high := before-5, before+5
	for range 50 {
		x := (low + high) / 2
		total := variance + math.Exp(x)
		if math.Exp(x)*(delta*delta-total)/(2*total*total) > (x-before)/(tau*tau) {
			low = x
		} else {
			high = x
		}
	}
	return math.Exp(low / 2)
}

package game

import (
	"math"
	"time"
)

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

package game

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// The example in Glickman's description of Glicko-2.
func TestARatingPeriodMatchesThePublishedExample(t *testing.T) {
	r := Rating{Value: 1500, Deviation: 200, Volatility: 0.06}.against(opponent{1400, 30, 1}, opponent{1550, 100, 0}, opponent{1700, 300, 0})
	if math.Abs(r.Value-1464.06) > 0.02 || math.Abs(r.Deviation-151.52) > 0.01 || math.Abs(r.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", r)
	}
}

// A simulated player slips on each press with some chance, which laps, three-clock
// clues and spare keys multiply. That model shares nothing with the boards' formula.
func TestSimulatedPlayersSettleInOrderOfStrength(t *testing.T) {
	const boards, settling = 260, 60
	var settled []float64
	for strength, slip := range []float64{0.13, 0.04, 0.004} {
		random, now := rand.New(rand.NewPCG(7, uint64(strength))), time.Unix(0, 0)
		var r Rating
		var wins, sum float64
		for board := range boards {
			f := NewRated(Origin{}, r, random.IntN).Features()
			risk := slip * (1 + 0.1*float64(f.Laps)) * map[int]float64{2: 1, 3: 1.5, 0: 3}[f.Clues]
			won := random.Float64() < math.Pow(1-risk, float64(f.Par))
			if r, now = r.After(f.Rating(), won, now), now.Add(4*time.Hour); board >= settling {
				if sum += r.Value; won {
					wins++
				}
			}
		}
		rating, share := sum/(boards-settling), wins/(boards-settling)
		t.Logf("slipping %.1f%% of presses: rated %.0f, winning %.0f%%", 100*slip, rating, 100*share)
		if strength > 0 && rating < settled[strength-1]+100 || strength < 2 && (share < 0.5 || share > 0.75) {
			t.Error("that is out of order, or outside 50% to 75%")
		}
		settled = append(settled, rating)
	}
}

package simulation

import (
	"math/rand/v2"
	"slices"
	"time"
)

// dice make every choice of the players. Nothing may roll them while it ranges over a map.
type dice struct{ *rand.Rand }

func (d dice) chance(probability float64) bool { return d.Float64() < probability }

func (d dice) between(shortest, longest time.Duration) time.Duration {
	return (shortest + time.Duration(d.Int64N(int64(longest-shortest)))).Truncate(time.Millisecond)
}

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

// pickSome returns up to n different elements.
func pickSome[T any](d dice, from []T, n int) []T {
	from = slices.Clone(from)
	d.Shuffle(len(from), func(i, j int) { from[i], from[j] = from[j], from[i] })
	return from[:min(n, len(from))]
}

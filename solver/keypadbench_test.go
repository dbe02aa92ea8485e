package solver

import (
	"slices"
	"testing"
	"time"
)

// BenchmarkKeypadSolve visits the boards as BenchmarkSolve does.
func BenchmarkKeypadSolve(b *testing.B) {
	for _, tc := range [][2]string{{"nine", wildKeys}, {"twelve", tangleKeys}} {
		b.Run(tc[0], func(b *testing.B) {
			k := mustKeypad(b, tc[1])
			b.ReportAllocs()
			for i := range b.N {
				solution, _ := k.Solve(Board(i*40503) % BoardCount)
				sink += int(solution)
			}
		})
	}
}

// p99 returns the 99th percentile of 500 runs, in milliseconds.
func p99(run func(i int)) float64 {
	times := make([]time.Duration, 500)
	for i := range times {
		start := time.Now()
		run(i)
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	return times[len(times)*99/100].Seconds() * 1000
}

func BenchmarkKeypadHint(b *testing.B) {
	for i, name := range []string{"wild", "tangle"} {
		spares := 3 * i
		b.Run(name, func(b *testing.B) {
			var keypads [500]Keypad
			var boards [500]Board
			for i := range keypads {
				keypads[i], boards[i] = Recipe{Class: Class{1, 10, 0, 99}, Spares: spares}.Deal(seeded(i))
			}
			hint := func(i int) { keypads[i%500].Hint(boards[i%500], 0, Easiest) }
			for i := 0; b.Loop(); i++ {
				hint(i)
			}
			b.ReportMetric(p99(hint), "p99-ms")
		})
	}
}

// BenchmarkRecipeDeal reports the 99th percentile of the slowest recipe.
func BenchmarkRecipeDeal(b *testing.B) {
	intN, recipes := seeded(1), usualRecipes()
	for i := 0; b.Loop(); i++ {
		recipes[i%len(recipes)].Deal(intN)
	}
	worst := 0.0
	for _, r := range recipes {
		worst = max(worst, p99(func(int) { r.Deal(intN) }))
	}
	b.ReportMetric(worst, "worst-p99-ms")
}

// BenchmarkKeypadDeal deals 32 different boards that rise from par 2 to 12.
func BenchmarkKeypadDeal(b *testing.B) {
	intN, k := seeded(1), mustKeypad(b, wildKeys)
	for b.Loop() {
		var dealt []Board
		for i := range 32 {
			board, _ := k.Deal(Class{2 + i/3, 2 + i/3, 0, 99}, intN, dealt...)
			dealt = append(dealt, board)
		}
	}
}

// BenchmarkWorstKeys reads a keypad and reviews a game on it: 500 solves and a hint.
func BenchmarkWorstKeys(b *testing.B) {
	for _, tc := range [][2]string{
		{"most solutions", crowdedKeys},
		{"most compared", slowestKeys},
		{"most listed", "AB BC AC D E F G DE FG DEF EFG DG"},
	} {
		b.Run(tc[0], func(b *testing.B) {
			for b.Loop() {
				k, board, intN := mustKeypad(b, tc[1]), Solved, seeded(1)
				for range 500 {
					board = k.Apply(board, Move(1+intN(MaxKeys)))
					sink += k.Par(board)
				}
				k.Hint(board, 0, Easiest)
			}
		})
	}
	b.Run("empty class", func(b *testing.B) {
		for b.Loop() {
			_, _ = mustKeypad(b, tangleKeys).Deal(Class{12, 36, 0, 0}, seeded(1))
		}
	})
}

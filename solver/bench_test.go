package solver

import (
	"slices"
	"testing"
	"time"
)

// enumerate is the usual contest solution: try the 64 choices for moves 1 to 3,
// after which each other move is forced by one clock.
func enumerate(b Board) [9]int {
	var t [9]int
	for c := range ClockCount {
		t[c] = b.Turns(c)
	}
	for choice := range 64 {
		m1, m2, m3 := choice&3, choice>>2&3, choice>>4
		m4 := -(t[0] + m1 + m2) & 3
		m5 := -(t[1] + m1 + m2 + m3) & 3
		m6 := -(t[2] + m2 + m3) & 3
		m7 := -(t[3] + m1 + m4 + m5) & 3
		m8 := -(t[6] + m4 + m7) & 3
		m9 := -(t[5] + m3 + m5 + m6) & 3
		if (t[4]+m1+m3+m5+m7+m9)&3 == 0 && (t[7]+m5+m7+m8+m9)&3 == 0 && (t[8]+m6+m8+m9)&3 == 0 {
			return [9]int{m1, m2, m3, m4, m5, m6, m7, m8, m9}
		}
	}
	panic("every board has a solution")
}

type matrix [9][9]int

func inverseMatrix() *matrix {
	var inverse matrix
	for c := range ClockCount {
		for move, presses := range enumerate(1 << (2 * c)) {
			inverse[move][c] = presses
		}
	}
	return &inverse
}

func (m *matrix) multiply(b Board) (presses [9]int) {
	for move := range m {
		for c := range ClockCount {
			presses[move] += m[move][c] * b.Turns(c)
		}
		presses[move] &= 3
	}
	return presses
}

func TestBaselinesSolveEveryBoard(t *testing.T) {
	inverse := inverseMatrix()
	for b := range Board(BoardCount) {
		if want := pressesOf(Solve(b)); enumerate(b) != want || inverse.multiply(b) != want {
			t.Fatalf("the baselines disagree with the table on %v", b)
		}
	}
}

var sink int

// BenchmarkSolve visits all boards in a scattered order. It counts to b.N
// because b.Loop costs as much as the read that it would measure.
func BenchmarkSolve(b *testing.B) {
	scattered := func(i int) Board { return Board(i*40503) % BoardCount }
	b.Run("table", func(b *testing.B) {
		b.ReportAllocs()
		sum := 0
		for i := range b.N {
			sum += int(Solve(scattered(i)))
		}
		sink = sum
	})
	b.Run("enumeration", func(b *testing.B) {
		for i := range b.N {
			sink += enumerate(scattered(i))[8]
		}
	})
	b.Run("matrix", func(b *testing.B) {
		inverse := inverseMatrix()
		for i := range b.N {
			sink += inverse.multiply(scattered(i))[8]
		}
	})
}

func BenchmarkFillTable(b *testing.B) {
	for b.Loop() {
		fillTable(new([BoardCount]Solution))
	}
}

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

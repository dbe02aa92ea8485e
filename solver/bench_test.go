package solver

import "testing"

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

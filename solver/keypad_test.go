package solver

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"clocksbot/internal/testing/casefile"
)

const (
	wildKeys   = "ADGH BDEF BCDE ADG BEH CFHI BDEG EFH CEFI"
	tangleKeys = wildKeys + " ABD DEHI BCF"
	// Twelve keys on four clocks have the most solutions for a board: 65,536.
	crowdedKeys = "A B C D AB AC AD BC BD CD ABC ABD"
	// These have 1,024, the most that a solve compares.
	slowestKeys = "A B C D E F G AB CD EF ABG CDEFG"
)

func seeded(seed int) func(int) int { return rand.New(rand.NewPCG(uint64(seed), 1)).IntN }

func mustKeypad(t testing.TB, text string) Keypad {
	t.Helper()
	k, err := ParseKeypad(text)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// randomKeypad returns the given number of random keys, which turn only the given number of clocks.
func randomKeypad(intN func(int) int, count, clocks int) Keypad {
	var keys []Key
	for len(keys) < count {
		if key := Key(1 + intN(1<<clocks-1)); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return newKeypad(keys)
}

// searchKeypad finds every board's first shortest solution, or -1, by a plain
// breadth-first search that shares no arithmetic with the package.
func searchKeypad(k Keypad) []int32 {
	solutions := slices.Repeat([]int32{-1}, BoardCount)
	solutions[0] = 0
	// before[half][digits][move] takes a press back on the first five clocks, or the last four.
	var before [2][1 << 10][MaxKeys]int32
	for i, letters := range strings.Fields(k.String()) {
		for digits := range int32(1 << 10) {
			before[0][digits][i], before[1][digits][i] = digits, digits
			for _, letter := range letters {
				half, shift := (letter-'A')/5, (letter-'A')%5*2
				turns := digits >> shift & 3
				before[half][digits][i] += ((turns+3)%4 - turns) << shift
			}
		}
	}
	queue, count := make([]int32, 1, BoardCount), k.Len()
	for head := 0; head < len(queue); head++ {
		board := queue[head]
		low, high := before[0][board%1024], before[1][board/1024]
		for i := range count {
			if next := low[i] + high[i]*1024; solutions[next] < 0 {
				solutions[next] = solutions[board] + 1<<(2*i)
				queue = append(queue, next)
			}
		}
	}
	return solutions
}

func TestKeypadsAgreeWithSearchOnEveryBoard(t *testing.T) {
	intN := seeded(1)
	keypads := []Keypad{mustKeypad(t, crowdedKeys), mustKeypad(t, slowestKeys), mustKeypad(t, "AB BC AC DE EF DF AD GHI")}
	for _, spares := range []int{0, 0, 0, 3, 3} {
		k, _ := Recipe{Class: Class{MinPar: 3, MaxPar: 4}, Spares: spares}.Deal(intN)
		keypads = append(keypads, k)
	}
	for _, size := range [][2]int{{1, 9}, {4, 9}, {7, 3}, {8, 9}, {9, 9}, {9, 9}, {9, 9}, {10, 9}, {11, 7}, {12, 5}, {12, 6}, {12, 9}} {
		keypads = append(keypads, randomKeypad(intN, size[0], size[1]))
	}
	for _, k := range keypads {
		t.Run(k.String(), func(t *testing.T) {
			t.Parallel()
			for b, want := range searchKeypad(k) {
				if got, solvable := k.Solve(Board(b)); solvable != (want >= 0) || solvable && got != Solution(want) {
					t.Fatalf("%v: got %v, %t; search found %v, %t", Board(b), got, solvable, Solution(want), want >= 0)
				}
			}
		})
	}
}

func TestKeypadsGiveTheParsOfACaseFile(t *testing.T) {
	for line := range casefile.Keypads() {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		b, _, err := Parse(fields[1], Hours)
		if got := mustKeypad(t, fields[0]).Par(b); err != nil || strconv.Itoa(got) != strings.Replace(fields[2], "none", "-1", 1) {
			t.Errorf("%q: got %d, %v", fields, got, err)
		}
	}
}

func TestSolutionsSolveAndCountTheirLaps(t *testing.T) {
	intN := seeded(2)
	for _, k := range []Keypad{{}, mustKeypad(t, wildKeys), mustKeypad(t, tangleKeys)} {
		for range 500 {
			b := Board(intN(BoardCount))
			solution, _ := k.Solve(b)
			moves, err := k.ParseMoves(solution.String())
			if err != nil || !slices.Equal(moves, solution.Moves()) || len(moves) != k.Par(b) {
				t.Fatalf("%v on %v: %q reads as %v, %v", k, b, solution, moves, err)
			}
			laps, at := 0, b
			for c := range ClockCount {
				turned := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return !k.Key(m).Turns(c) })
				laps += len(turned) / 4
			}
			if at = k.Apply(at, moves...); at != Solved || k.Laps(b) != laps {
				t.Fatalf("%v on %v: ends at %v with %d laps, want %d", k, b, at, k.Laps(b), laps)
			}
		}
	}
}

func TestAKeypadPreparesOnceForAllItsUsers(t *testing.T) {
	k := mustKeypad(t, tangleKeys)
	b := k.Apply(Solved, 12, 12, 12)
	if k.custom.system != nil {
		t.Error("reading and applying prepared the keypad")
	}
	var users sync.WaitGroup
	for range 8 {
		users.Go(func() {
			if par := k.Par(b); par != 1 {
				t.Errorf("par %d, want 1", par)
			}
		})
	}
	users.Wait()
	if allocations := testing.AllocsPerRun(10, func() { sink += k.Par(Sample) }); allocations != 0 {
		t.Errorf("a solve allocates %v times", allocations)
	}
}

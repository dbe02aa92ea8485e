package solver

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

// statement lists the clocks of each move by number, as the problem states
// them, so that the references below share nothing with the package.
var statement = [9][]int{
	{0, 1, 3, 4}, {0, 1, 2}, {1, 2, 4, 5},
	{0, 3, 6}, {1, 3, 4, 5, 7}, {2, 5, 8},
	{3, 4, 6, 7}, {6, 7, 8}, {4, 5, 7, 8},
}

// searchAll finds a shortest solution of every board by breadth-first search
// backwards from the solved one.
func searchAll() [][9]int {
	presses := make([][9]int, BoardCount)
	seen := make([]bool, BoardCount)
	seen[0] = true
	queue := []int{0}
	for head := 0; head < len(queue); head++ {
		board := queue[head]
		for move, clocks := range statement {
			before := board
			for _, clock := range clocks {
				turns := board >> (2 * clock) & 3
				before += ((turns+3)%4 - turns) << (2 * clock)
			}
			if !seen[before] {
				seen[before] = true
				presses[before] = presses[board]
				presses[before][move]++
				queue = append(queue, before)
			}
		}
	}
	return presses
}

func pressesOf(s Solution) (presses [9]int) {
	for i := range presses {
		presses[i] = s.Presses(Move(i + 1))
	}
	return presses
}

func TestTableAndCountingAgreeWithSearchOnEveryBoard(t *testing.T) {
	for i, want := range searchAll() {
		b := Board(i)
		if got := pressesOf(Solve(b)); got != want {
			t.Fatalf("Solve(%v) presses %v, search found %v", b, got, want)
		}
		var counted [9]int
		reached := b
		for _, stop := range Counting(b) {
			if stop.Board != reached {
				t.Fatalf("Counting(%v) has the step %+v on %v", b, stop, reached)
			}
			counted[stop.Key()-1] += stop.Presses
			reached = Keypad{}.after(reached, stop.Step)
		}
		if counted != want {
			t.Fatalf("Counting(%v) presses %v, search found %v", b, counted, want)
		}
	}
}

func TestEveryPressIsOneCloserOrThreeFurther(t *testing.T) {
	for b := range Board(BoardCount) {
		for m := FirstMove; m <= LastMove; m++ {
			want := b.Par() + 3
			if Solve(b).Presses(m) > 0 {
				want = b.Par() - 1
			}
			if got := b.Apply(m).Par(); got != want {
				t.Fatalf("move %v takes %v to par %d, want %d", m, b, got, want)
			}
		}
	}
}

func TestClassesHaveTheirKnownSizes(t *testing.T) {
	for class, want := range map[Class]int{
		{4, 4, 0, 0}: 321, {5, 5, 0, 0}: 391, {6, 6, 0, 0}: 283, {6, 6, 1, 1}: 530,
		{7, 7, 0, 1}: 412, {8, 8, 0, 3}: 2609, {9, 9, 0, 4}: 4611, {27, 27, 0, 99}: 1,
	} {
		if got := len(class.Boards()); got != want {
			t.Errorf("%+v has %d boards, want %d", class, got, want)
		}
	}
}

func TestDealReachesEveryBoardOfTheClassButTheExceptions(t *testing.T) {
	class := Class{MinPar: 1, MaxPar: 1}
	all := class.Boards()
	random := rand.New(rand.NewPCG(1, 2))
	var dealt []Board
	for range 100 {
		b, err := class.Deal(random.IntN, all[0])
		if err != nil {
			t.Fatal(err)
		}
		dealt = append(dealt, b)
	}
	slices.Sort(dealt)
	if dealt = slices.Compact(dealt); !slices.Equal(dealt, all[1:]) {
		t.Errorf("dealt %v, want %v", dealt, all[1:])
	}
	if _, err := class.Deal(random.IntN, all...); !errors.Is(err, ErrEmptyClass) {
		t.Errorf("dealing from nothing: %v", err)
	}
}

func TestSolvingAPlainLineAllocatesNothing(t *testing.T) {
	line := make([]byte, 0, 64)
	allocations := testing.AllocsPerRun(100, func() {
		b, _, _ := Parse("9 9 12 6 6 6 6 3 6", Auto)
		line = Solve(b).Append(line[:0])
	})
	if allocations != 0 || string(line) != "4 5 8 9" {
		t.Errorf("got %q with %v allocations", line, allocations)
	}
}

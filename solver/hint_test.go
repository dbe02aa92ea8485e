package solver

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func readClue(s Step, b Board) (value int) {
	for c := range ClockCount {
		if s.Clocks.Turns(c) {
			value += b.Turns(c)
		}
		if s.Other.Turns(c) {
			value -= b.Turns(c)
		}
	}
	return value & 3
}

// checkClue checks that a clue has few enough clocks, that no other open key changes it, and that its presses settle it.
func checkClue(t *testing.T, k Keypad, b Board, s Step, clocks int, out KeySet) {
	t.Helper()
	shapes := map[Kind][2]int{OneClock: {1, 0}, TwoClocks: {1, 1}, ThreeClocks: {2, 1}}
	pressed := k.Apply(b, slices.Repeat([]Move{s.Key()}, s.Presses)...)
	holds := shapes[s.Kind] == [2]int{s.Clocks.size(), s.Other.size()} && s.Clocks&s.Other == 0
	holds = holds && (s.Clocks|s.Other).size() <= clocks && readClue(s, pressed) == 0
	for m := FirstMove; int(m) <= k.Len(); m++ {
		change := readClue(s, k.Apply(Solved, m))
		if s.Keys == SetOf(m) {
			holds = holds && (change == 1 || change == 3 && s.Kind == ThreeClocks) && !out.Has(m)
		} else {
			holds = holds && (change == 0 || out.Has(m))
		}
	}
	if !holds {
		t.Fatalf("%v on %v without %v: %+v is false", k, b, out.Keys(), s)
	}
}

// checkChain follows a chain as a player would, from the keys and the board.
func checkChain(t *testing.T, k Keypad, b Board, out KeySet, clocks int) []Step {
	t.Helper()
	solution, _ := k.Solve(b)
	steps := k.chain(solution, out, clocks)
	for i, s := range steps {
		wrongCount := func(m Move) bool { return solution.Presses(m) != s.Presses }
		if slices.ContainsFunc(s.Keys.Keys(), wrongCount) || (i == len(steps)-1) != (s.Presses > 0) {
			t.Fatalf("%v on %v: step %d of %+v has the wrong count", k, b, i, steps)
		}
		if i > 0 || s.Kind != Searched {
			checkClue(t, k, b, s, clocks, out)
		}
		out |= s.Keys
	}
	return steps
}

// chainExists reports whether a chain of at most the given length can find a press, after taking the given number of keys on trust.
func chainExists(clues []clue, s Solution, keys int, settled KeySet, trust, links int) bool {
	var options KeySet
	for _, c := range clues {
		options |= c.settles(settled)
	}
	for m := FirstMove; int(m) <= keys; m++ {
		key, needed := SetOf(m), s.Presses(m) > 0
		if trust > 0 {
			if !needed && key > settled && chainExists(clues, s, keys, settled|key, trust-1, links) {
				return true
			}
		} else if links > 0 && options&key != 0 && (needed || chainExists(clues, s, keys, settled|key, 0, links-1)) {
			return true
		}
	}
	return false
}

func TestEveryLinkOfAWildHintHoldsOnAndOffTheShortestWay(t *testing.T) {
	intN := seeded(3)
	for i := range 60 {
		recipe := Recipe{Class: Class{3, 12, 0, 99}, Clues: 2 + i%2}
		k, b := recipe.Deal(intN)
		for press := 0; b != Solved; press++ {
			steps := checkChain(t, k, b, 0, recipe.Clues)
			if steps[0].Kind == Searched {
				t.Fatalf("%v on %v: %+v", k, b, steps)
			}
			if s, _ := k.Solve(b); chainExists(k.CluesOf(recipe.Clues), s, k.Len(), 0, 0, len(steps)-1) {
				t.Fatalf("%v on %v: there is a shorter chain than %+v", k, b, steps)
			}
			move := steps[len(steps)-1].Key()
			if press == 2 || press == 5 {
				move = Move(1 + intN(k.Len()))
			}
			b = k.Apply(b, move)
		}
	}
}

func TestOtherHintsTrustAsFewKeysAsTheyCan(t *testing.T) {
	intN := seeded(4)
	trusting := 0
	for i := range 40 {
		k, b := Recipe{Class: Class{3, 10, 0, 99}, Spares: 3}.Deal(intN)
		if i%2 == 0 {
			k = randomKeypad(intN, 4+intN(9), 4+intN(6))
			b, _ = k.Deal(Class{1, 12, 0, 99}, intN)
		}
		for b != Solved {
			steps := checkChain(t, k, b, 0, 3)
			if len(steps) > 1 && steps[0].Kind == Searched {
				trusting++
				if s, _ := k.Solve(b); chainExists(k.CluesOf(3), s, k.Len(), 0, steps[0].Keys.size()-1, MaxKeys) {
					t.Fatalf("%v on %v: %+v trusts too much", k, b, steps)
				}
			}
			b = k.Apply(b, steps[len(steps)-1].Key())
		}
	}
	if trusting == 0 {
		t.Error("no hint trusted a key")
	}
}

func TestAHintMayHaveNoChainOrNoMove(t *testing.T) {
	k := mustKeypad(t, "ABCD ABEF CDEG ACFG BDFG ADEH BCEH ABGH")
	if steps := checkChain(t, k, negate(k.Apply(Solved, 1, 2, 3, 4, 5, 6, 7, 8)), 0, 3); len(steps) != 1 || steps[0].Kind != Searched {
		t.Errorf("got %+v, want no chain", steps)
	}
	for _, b := range []Board{Solved, BoardCount - 1} {
		if steps := k.Hint(b, 0, Easiest); steps != nil {
			t.Errorf("%v: got %+v", b, steps)
		}
	}
}

func TestCluesGradeAKeypad(t *testing.T) {
	for keys, want := range map[string]int{"E": 2, wildKeys: 2, "ADE ABE CEFH ADGH ADEH CEFI DGH GHI EFHI": 3, tangleKeys: 0, "AB BC AC": 0} {
		if got := mustKeypad(t, keys).Clues(); got != want {
			t.Errorf("%s: got %d, want %d", keys, got, want)
		}
	}
}

// dealCrossed returns a puzzle, some random keys, and those of them that are not needed.
func dealCrossed(random *rand.Rand) (k Keypad, b Board, crossed, rightly KeySet) {
	k, b = Recipe{Class: Class{MinPar: 3, MaxPar: 8, MaxLaps: 9}, Clues: 2 + random.IntN(2)}.Deal(random.IntN)
	solution, _ := k.Solve(b)
	crossed = KeySet(random.IntN(512)) << 1
	return k, b, crossed, crossed &^ SetOf(solution.Moves()...)
}

func TestAHintPassesOverOnlyKeysThatAreRightlyCrossedOut(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := range 150 {
		k, b, crossed, out := dealCrossed(random)
		checkChain(t, k, b, out, 1+n%3)
		steps := k.Hint(b, crossed, Easiest)
		if steps[0].Kind == Searched || !slices.Equal(steps, k.Hint(b, out, Easiest)) {
			t.Fatalf("%v on %v without %v: the hint is %+v", k, b, crossed.Keys(), steps)
		}
	}
}

func TestADoubtedKeyGetsATrueClueOfOneClockIfThereIsOne(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 100 {
		k, b, _, out := dealCrossed(random)
		solution, _ := k.Solve(b)
		for m := FirstMove; m <= LastMove; m++ {
			alone := false
			for c := range ClockCount {
				alone = alone || k.turning(1<<c)&^out == SetOf(m) && solution.Presses(m) == 0
			}
			step, found := k.against(b, solution, out, m)
			if found && step.Kind != AtTwelve {
				checkClue(t, k, b, step, 2, out)
			}
			if alone != (found && step.Kind == OneClock) || found && step.Keys != SetOf(m) {
				t.Fatalf("%v on %v without %v: key %v has the step %+v", k, b, out.Keys(), m, step)
			}
		}
	}
}

// checkByEye reads the steps as a player would, against the clocks and the keys alone. It returns nothing if there are none.
func checkByEye(t *testing.T, k Keypad, b Board) []Step {
	t.Helper()
	solution, _ := k.Solve(b)
	steps := k.byEye(b, solution, 0)
	if steps == nil {
		return nil
	}
	var out Step
	if len(steps) > 1 {
		out = steps[0]
	}
	press := steps[len(steps)-1]
	needs := func(clock Key) int { return readClue(Step{Other: clock}, b) }
	holds := needs(press.Clocks) > needs(press.Other) && k.Par(k.Apply(b, press.Key())) == k.Par(b)-1
	for m := FirstMove; int(m) <= k.Len(); m++ {
		would := k.Key(m)&(press.Clocks|press.Other) == press.Clocks
		holds = holds && would == (m == press.Key() || out.Keys.Has(m))
		holds = holds && (!out.Keys.Has(m) || k.Key(m)&out.Clocks != 0)
	}
	for c := range ClockCount {
		turning := slices.DeleteFunc(solution.Moves(), func(m Move) bool { return !k.Key(m).Turns(c) })
		holds = holds && (len(turning) < 4 || !(out.Clocks | press.Clocks | press.Other).Turns(c))
		holds = holds && (!out.Clocks.Turns(c) || b.Hour(c) == 12)
	}
	if !holds {
		t.Fatalf("%v on %v: %+v is false", k, b, steps)
	}
	return steps
}

func TestMostBoardsWithoutLapsHaveAReasonThatNeedsNoSum(t *testing.T) {
	boards, last := Class{MinPar: 1, MaxPar: 27}.Boards(), map[Kind]int{}
	for _, b := range boards {
		if steps := checkByEye(t, Keypad{}, b); steps != nil {
			last[steps[len(steps)-1].Kind]++
		}
	}
	share := 100 * float64(last[OneClock]+last[NeedsMore]) / float64(len(boards))
	t.Logf("of %d boards without laps, %d need one clock and %d compare two: %.1f%% need no sum", len(boards), last[OneClock], last[NeedsMore], share)
	if share < 85 {
		t.Error("that is under 85%")
	}
}

func TestAReasonDespiteLapsLeavesOutTheClocksThatMakeThem(t *testing.T) {
	reasons := 0
	for b := Solved + 1; b < BoardCount; b += 37 {
		if (Keypad{}).Laps(b) == 0 || checkByEye(t, Keypad{}, b) == nil {
			continue
		}
		reasons++
		if steps := (Keypad{}).Hint(b, 0, Easiest); !slices.Equal(steps, byCounting(b)) {
			t.Fatalf("%v has laps, and the hint %+v", b, steps)
		}
	}
	if reasons < 100 {
		t.Errorf("only %d boards with laps have a reason", reasons)
	}
}

func TestAReasonHoldsOnTwelveKeysToo(t *testing.T) {
	random, reasons := rand.New(rand.NewPCG(3, 4)), 0
	for range 200 {
		k, b := Recipe{Class: Class{MinPar: 3, MaxPar: 7, MaxLaps: 1}, Spares: 3}.Deal(random.IntN)
		solution, _ := k.Solve(b)
		for _, m := range solution.Moves() {
			if checkByEye(t, k, b) != nil {
				reasons++
			}
			b = k.Apply(b, m)
		}
	}
	if reasons < 200 {
		t.Errorf("only %d positions have a reason", reasons)
	}
}

func TestAHintRulesOutNoKeyOfAnotherShortestSolutionWithoutSayingSo(t *testing.T) {
	random, admitted := rand.New(rand.NewPCG(9, 10)), 0
	for range 400 {
		k, b := Recipe{Class: Class{MinPar: 3, MaxPar: 10, MaxLaps: 9}, Spares: 3}.Deal(random.IntN)
		steps := k.Hint(b, 0, Easiest)
		if Shortened(steps, 2)[0].Kind == Chosen {
			admitted++
			if !k.HasSeveral(b) {
				t.Fatalf("%v on %v has one shortest solution, and the hint %+v", k, b, steps)
			}
			continue
		}
		for _, step := range steps[:len(steps)-1] {
			if slices.ContainsFunc(step.Keys.Keys(), func(m Move) bool { return k.Par(k.Apply(b, m)) < k.Par(b) }) {
				t.Fatalf("%v on %v: %+v rules out a right press", k, b, step)
			}
		}
	}
	if admitted == 0 {
		t.Error("no hint chose between solutions")
	}
}

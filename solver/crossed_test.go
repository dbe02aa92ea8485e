package solver

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// checkLink checks that a clue has few enough clocks, that no other open key changes it, and that its presses settle it.
func checkLink(t *testing.T, k Keypad, b Board, link Link, clocks int, out []Move) {
	t.Helper()
	holds := (link.Add|link.Subtract).size() <= clocks && readClue(link, k.Apply(b, slices.Repeat([]Move{link.Move}, link.Presses)...)) == 0
	for m := FirstMove; int(m) <= k.Len(); m++ {
		holds = holds && (readClue(link, k.Apply(Solved, m)) != 0 && !slices.Contains(out, m)) == (m == link.Move)
	}
	if !holds {
		t.Fatalf("%v on %v without %v: %+v is false", k, b, out, link)
	}
}

// dealCrossed returns a puzzle, some random keys, and those of them that are not needed.
func dealCrossed(random *rand.Rand) (k Keypad, b Board, crossed, rightly []Move) {
	k, b = Recipe{Class: Class{MinPar: 3, MaxPar: 8, MaxLaps: 9}, Clues: 2 + random.IntN(2)}.Deal(random.IntN)
	solution, _ := k.Solve(b)
	for _, i := range random.Perm(9)[:random.IntN(10)] {
		if crossed = append(crossed, Move(i+1)); solution.Presses(Move(i+1)) == 0 {
			rightly = append(rightly, Move(i+1))
		}
	}
	return k, b, crossed, rightly
}

func TestHintWithPassesOverOnlyKeysThatAreRightlyCrossedOut(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for n := range 150 {
		k, b, crossed, out := dealCrossed(random)
		clocks := 1 + n%3
		advice, ok := k.HintWith(b, clocks, crossed)
		if !ok || k.Par(k.Apply(b, advice.Move)) != k.Par(b)-1 || clocks == 3 && (advice.Chain == nil || advice.Trusted != nil) {
			t.Fatalf("%v on %v without %v: the advice is %+v", k, b, crossed, advice)
		}
		out = append(out, advice.Trusted...)
		for _, link := range advice.Chain {
			checkLink(t, k, b, link, clocks, out)
			out = append(out, link.Move)
		}
	}
	if advice, ok := (Keypad{}).HintWith(Solved, 3, nil); ok {
		t.Errorf("a solved board gets %+v", advice)
	}
}

func TestSettleFindsATrueClueAndPrefersOneClock(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 100 {
		k, b, _, out := dealCrossed(random)
		for m := FirstMove; m <= LastMove; m++ {
			alone := false
			for c := range ClockCount {
				others := 0
				for other := FirstMove; other <= LastMove; other++ {
					if other != m && k.Key(other).Turns(c) && !slices.Contains(out, other) {
						others++
					}
				}
				alone = alone || others == 0 && k.Key(m).Turns(c) && !slices.Contains(out, m)
			}
			link, found := k.Settle(b, m, 3, out)
			if found {
				checkLink(t, k, b, link, 3, out)
			}
			if _, byOne := k.Settle(b, m, 1, out); byOne != alone || alone != (found && link.Subtract == 0) || found && link.Move != m {
				t.Fatalf("%v on %v without %v: key %v has the clue %+v", k, b, out, m, link)
			}
		}
	}
}

func TestAReasonDespiteLapsLeavesOutTheClocksThatMakeThem(t *testing.T) {
	reasons := 0
	for b := Solved + 1; b < BoardCount; b += 37 {
		r, found := Keypad{}.SimpleDespiteLaps(b)
		if !found || b.Laps() == 0 {
			continue
		}
		reasons++
		checkReason(t, Keypad{}, b, r)
		named := append(slices.Clone(r.AtTwelve), r.Clock)
		if r.Compares {
			named = append(named, r.Other)
		}
		for _, c := range named {
			turning := slices.DeleteFunc(Solve(b).Moves(), func(m Move) bool { return !Keypad{}.Key(m).Turns(c) })
			if len(turning) > 3 {
				t.Fatalf("%v: %+v relies on %v, which makes a lap", b, r, c)
			}
		}
	}
	if reasons < 100 {
		t.Errorf("only %d boards with laps have a reason", reasons)
	}
}

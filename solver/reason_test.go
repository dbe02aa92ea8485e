package solver

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// checkReason reads a reason as a player would, against the clocks and the keys alone.
func checkReason(t *testing.T, k Keypad, b Board, r Reason) {
	t.Helper()
	if b.Hour(r.Clock) == 12 || r.Compares && (12-b.Hour(r.Clock)) <= (12-b.Hour(r.Other)) {
		t.Fatalf("%v: %+v names a clock that needs no more turns", b, r)
	}
	var would []Move
	for m := FirstMove; int(m) <= k.Len(); m++ {
		if k.Key(m).Turns(r.Clock) && (!r.Compares || !k.Key(m).Turns(r.Other)) && m != r.Move {
			would = append(would, m)
		}
	}
	if !slices.Equal(would, r.Out) || !k.Key(r.Move).Turns(r.Clock) || r.Compares && k.Key(r.Move).Turns(r.Other) {
		t.Fatalf("%v: %+v leaves %v", b, r, would)
	}
	for _, m := range r.Out {
		if !slices.ContainsFunc(r.AtTwelve, k.Key(m).Turns) {
			t.Fatalf("%v: %+v does not rule out %d", b, r, m)
		}
	}
	if slices.ContainsFunc(r.AtTwelve, func(c Clock) bool { return b.Hour(c) != 12 }) || k.Par(k.Apply(b, r.Move)) != k.Par(b)-1 {
		t.Fatalf("%v: %+v is false", b, r)
	}
}

func TestMostBoardsWithoutLapsHaveAReasonThatNeedsNoSum(t *testing.T) {
	var all, alone, compared int
	for b := Solved + 1; b < BoardCount; b++ {
		r, found := Keypad{}.Simple(b)
		if b.Laps() > 0 {
			if found {
				t.Fatalf("%v has laps, and the reason %+v", b, r)
			}
			continue
		}
		if all++; !found {
			if step, _ := Hint(b); step.Board != b || b.Apply(step.Move).Par() != b.Par()-1 {
				t.Fatalf("%v: the method gives %+v", b, step)
			}
			continue
		}
		if checkReason(t, Keypad{}, b, r); r.Compares {
			compared++
		} else {
			alone++
		}
	}
	share := 100 * float64(alone+compared) / float64(all)
	t.Logf("of %d boards without laps, %d need one clock and %d compare two: %.1f%% need no sum", all, alone, compared, share)
	if share < 85 {
		t.Error("that is under 85%")
	}
}

func TestAReasonHoldsOnTwelveKeysToo(t *testing.T) {
	random, reasons := rand.New(rand.NewPCG(3, 4)), 0
	for range 200 {
		k, b := Recipe{Class: Class{MinPar: 3, MaxPar: 7, MaxLaps: 1}, Spares: 3}.Deal(random.IntN)
		solution, _ := k.Solve(b)
		for _, m := range solution.Moves() {
			if r, found := k.Simple(b); found {
				checkReason(t, k, b, r)
				reasons++
			}
			b = k.Apply(b, m)
		}
	}
	if reasons < 200 {
		t.Errorf("only %d positions have a reason", reasons)
	}
}

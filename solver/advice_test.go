package solver

import (
	"slices"
	"testing"
)

func readClue(l Link, b Board) (value int) {
	for c := range ClockCount {
		if l.Add.Turns(c) {
			value += b.Turns(c)
		}
		if l.Subtract.Turns(c) {
			value -= b.Turns(c)
		}
	}
	return value & 3
}

// checkHint follows the advice as a player would, from the keys and the board.
func checkHint(t *testing.T, k Keypad, b Board) Advice {
	t.Helper()
	advice, ok := k.Hint(b)
	if !ok || k.Par(k.Apply(b, advice.Move)) != k.Par(b)-1 {
		t.Fatalf("%v on %v: %+v does not lower par", k, b, advice)
	}
	solution, _ := k.Solve(b)
	if slices.ContainsFunc(advice.Trusted, func(m Move) bool { return solution.Presses(m) > 0 || advice.Chain == nil }) {
		t.Fatalf("%v on %v: %+v trusts what it should not", k, b, advice)
	}
	settled := slices.Clone(advice.Trusted)
	for i, link := range advice.Chain {
		shape := [2]int{link.Add.size(), link.Subtract.size()}
		holds := slices.Contains([][2]int{{1, 0}, {1, 1}, {2, 1}}, shape) && link.Add&link.Subtract == 0
		for m := FirstMove; int(m) <= k.Len(); m++ {
			change := readClue(link, k.Apply(Solved, m))
			if m == link.Move {
				holds = holds && (change == 1 || change == 3 && shape[0] == 2) && !slices.Contains(settled, m)
			} else {
				holds = holds && (change == 0 || slices.Contains(settled, m))
			}
		}
		last := i == len(advice.Chain)-1
		pressed := k.Apply(b, slices.Repeat([]Move{link.Move}, link.Presses)...)
		if !holds || readClue(link, pressed) != 0 || last != (link.Presses > 0) || last && link.Move != advice.Move {
			t.Fatalf("%v on %v: link %d of %+v is false", k, b, i, advice)
		}
		settled = append(settled, link.Move)
	}
	return advice
}

// chainExists reports whether a chain of at most the given length can find a press, after taking the given number of keys on trust.
func chainExists(clues []clue, s Solution, keys int, settled moveSet, trust, links int) bool {
	var options moveSet
	for _, c := range clues {
		options |= c.settles(settled)
	}
	for i := range keys {
		key, needed := moveSet(1)<<i, s.Presses(Move(i+1)) > 0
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
		all := cluesOf(k.keys())
		clues := all[:[]int{smallClues, allClues}[i%2]]
		for step := 0; b != Solved; step++ {
			advice := checkHint(t, k, b)
			tooBig := func(l Link) bool { return (l.Add | l.Subtract).size() > recipe.Clues }
			if advice.Chain == nil || advice.Trusted != nil || slices.ContainsFunc(advice.Chain, tooBig) {
				t.Fatalf("%v on %v: %+v", k, b, advice)
			}
			if s, _ := k.Solve(b); chainExists(clues, s, k.Len(), 0, 0, len(advice.Chain)-1) {
				t.Fatalf("%v on %v: there is a shorter chain than %+v", k, b, advice)
			}
			if step == 2 || step == 5 {
				advice.Move = Move(1 + intN(k.Len()))
			}
			b = k.Apply(b, advice.Move)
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
		clues := cluesOf(k.keys())
		for b != Solved {
			advice := checkHint(t, k, b)
			s, _ := k.Solve(b)
			if n := len(advice.Trusted); n > 0 {
				trusting++
				if chainExists(clues[:], s, k.Len(), 0, n-1, MaxKeys) {
					t.Fatalf("%v on %v: %+v trusts too much", k, b, advice)
				}
			}
			b = k.Apply(b, advice.Move)
		}
	}
	if trusting == 0 {
		t.Error("no hint trusted a key")
	}
}

func TestAHintMayHaveNoChainOrNoMove(t *testing.T) {
	k := mustKeypad(t, "ABCD ABEF CDEG ACFG BDFG ADEH BCEH ABGH")
	if advice := checkHint(t, k, negate(k.Apply(Solved, 1, 2, 3, 4, 5, 6, 7, 8))); advice.Chain != nil {
		t.Errorf("got %+v, want no chain", advice)
	}
	for _, b := range []Board{Solved, BoardCount - 1} {
		if advice, ok := k.Hint(b); ok {
			t.Errorf("%v: got %+v", b, advice)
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

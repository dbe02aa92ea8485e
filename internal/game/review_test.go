package game

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"clocksbot/solver"
)

// A reader checks steps of reasoning as a player would, from the clocks and the keys.
type reader struct {
	keypad  solver.Keypad
	board   solver.Board
	crossed solver.KeySet
	left    []solver.Move // the presses that the solution still has
}

func readerOf(g Game) reader {
	return reader{keypad: g.Keypad, board: g.Start, left: g.OwnSolution().Moves()}
}

func (r reader) pressesLeft(key solver.Move) int {
	return len(slices.DeleteFunc(slices.Clone(r.left), func(m solver.Move) bool { return m != key }))
}

// take makes a step's presses, and crosses out the keys that it has finished with.
func (r *reader) take(s solver.Step) {
	r.board = r.after(s.Key(), s.Presses)
	for range s.Presses {
		at := slices.Index(r.left, s.Key())
		r.left = slices.Delete(r.left, at, at+1)
	}
	if s.Finishes(s.Key()) {
		r.crossed |= s.Keys
	}
}

// reading adds up the clocks in add and takes away those in subtract, as on a clock.
func reading(b solver.Board, add, subtract solver.Key) (turns int) {
	for c := range solver.ClockCount {
		if add.Turns(c) {
			turns += b.Turns(c)
		}
		if subtract.Turns(c) {
			turns -= b.Turns(c)
		}
	}
	return turns & 3
}

func (r reader) after(key solver.Move, presses int) solver.Board {
	return r.keypad.Apply(r.board, slices.Repeat([]solver.Move{key}, presses)...)
}

// openKeys returns the keys that fit and are not crossed out.
func (r reader) openKeys(fits func(solver.Move) bool) (keys solver.KeySet) {
	for m := solver.FirstMove; int(m) <= r.keypad.Len(); m++ {
		if !r.crossed.Has(m) && fits(m) {
			keys |= solver.SetOf(m)
		}
	}
	return keys
}

// settles reports whether only the step's key changes a value, and its presses are the fewest that bring the value to zero.
func (r reader) settles(s solver.Step, value func(solver.Board) int) bool {
	changing := r.openKeys(func(m solver.Move) bool { return value(r.after(m, 1)) != value(r.board) })
	for presses := range 4 {
		if (value(r.after(s.Key(), presses)) == 0) != (presses == s.Presses) {
			return false
		}
	}
	return changing == s.Keys && len(changing.Keys()) == 1
}

// sameKeysExcept reports whether each other key turns as many of the step's Clocks as of its Other.
func (r reader) sameKeysExcept(s solver.Step) bool {
	return r.settles(s, func(b solver.Board) int { return reading(b, s.Clocks, s.Other) })
}

// hasNoLaps reports whether the solution takes none of these clocks past 12.
func (r reader) hasNoLaps(clocks solver.Key) bool {
	for c := range solver.ClockCount {
		turns := r.board.Turns(c)
		for _, m := range r.left {
			if r.keypad.Key(m).Turns(c) {
				turns++
			}
		}
		if clocks.Turns(c) && turns != 0 && (turns > 4 || r.board.Turns(c) == 0) {
			return false
		}
	}
	return true
}

// believes reports whether what the step claims is true.
func (r reader) believes(s solver.Step) bool {
	clocks := fmt.Sprint(len(s.Clocks.String()), len(s.Other.String()))
	needs := func(clock solver.Key) int { return -reading(r.board, clock, 0) & 3 }
	switch s.Kind {
	case solver.OneClock:
		return clocks == "1 0" && r.sameKeysExcept(s)
	case solver.TwoClocks:
		return clocks == "1 1" && r.sameKeysExcept(s)
	case solver.ThreeClocks:
		return clocks == "2 1" && r.sameKeysExcept(s)
	case solver.AtTwelve:
		atTwelve := !slices.ContainsFunc([]rune(s.Clocks.String()), func(l rune) bool { return r.board.Hour(solver.Clock(l-'A')) != 12 })
		turning := r.openKeys(func(m solver.Move) bool { return r.keypad.Key(m)&s.Clocks != 0 })
		return atTwelve && s.Presses == 0 && s.Keys&^turning == 0 && r.hasNoLaps(s.Clocks)
	case solver.NeedsMore:
		apart := r.openKeys(func(m solver.Move) bool { return r.keypad.Key(m)&(s.Clocks|s.Other) == s.Clocks })
		return clocks == "1 1" && needs(s.Clocks) > needs(s.Other) && apart == s.Keys && s.Presses == 1 && r.hasNoLaps(s.Clocks|s.Other)
	case solver.EdgeCount, solver.Corner, solver.Centre: // The tests of render check their sentences on every board.
		if s.Hands == solver.Down {
			return s.Presses == 2 && r.pressesLeft(s.Key()) == 2
		}
		return s.Presses == 1 && r.pressesLeft(s.Key())%2 == 1
	case solver.LastPress:
		return s.Presses == 1 && r.openKeys(func(m solver.Move) bool { return r.after(m, 1) == solver.Solved }) == s.Keys
	}
	// The other kinds give no argument, so only the solver can confirm them.
	return !slices.ContainsFunc(s.Keys.Keys(), func(m solver.Move) bool { return r.pressesLeft(m) != s.Presses })
}

// checkWalk follows a review from its starting board to the solved one.
func checkWalk(t *testing.T, g Game, review Review) {
	t.Helper()
	r, presses := readerOf(g), 0
	for at, stop := range review.Stops {
		if stop.Board != r.board || stop.Crossed != r.crossed || stop.Keys == 0 || !r.believes(stop.Step) {
			t.Fatalf("%v on %v, log %q: step %d is false with %v crossed out: %+v", g.Keypad, g.Start, g.Log, at+1, r.crossed.Keys(), stop)
		}
		if (stop.Kind == solver.Searched || stop.Kind == solver.Chosen) && g.Variant != Tangle {
			t.Fatalf("%v on %v: step %d gives no reason", g.Keypad, g.Start, at+1)
		}
		r.take(stop.Step)
		presses += stop.Presses
	}
	if r.board != solver.Solved || presses != g.Par() {
		t.Fatalf("%v on %v: the walk ends at %v after %d presses", g.Keypad, g.Start, r.board, presses)
	}
}

func dealt(v Variant, d Difficulty, random *rand.Rand) Game {
	return v.Deal(d, random.IntN, noon).Begin(Origin{ID: 1, Owner: alice.ID, StartedAt: noon}, Practice)
}

// goWrong makes some right presses and then a wrong one, and returns its key and its number.
func goWrong(t *testing.T, g Game, random *rand.Rand) (_ Game, wrong solver.Move, number int) {
	t.Helper()
	for right := random.IntN(g.Par()); ; {
		key, board := solver.Move(1+random.IntN(g.Keypad.Len())), g.State().Board
		left := g.Keypad.Par(board)
		switch isRight := g.Keypad.Par(g.Keypad.Apply(board, key)) < left; {
		case isRight && left > 1:
			g, number = play(t, g, alice, string(Press(key))), number+1
		case !isRight && number >= right:
			return play(t, g, alice, string(Press(key))), key, number + 1
		}
	}
}

func TestEveryStepOfAReviewIsTrueAndItFindsTheFirstWrongPress(t *testing.T) {
	for _, v := range Variants() {
		t.Run(v.Name(), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(21, 1))
			for n := range 60 {
				g := dealt(v, Difficulties()[n%4], random)
				if checkWalk(t, g, g.Review()); g.Review().FirstWrong != 0 {
					t.Fatal("a game without presses has a wrong one")
				}
				g, wrong, number := goWrong(t, g, random)
				g = play(t, g, alice, "ur"[n%2:][:1])
				if later := Press(solver.Move(1 + random.IntN(9))); n%3 == 0 {
					g = play(t, g, alice, string(later))
				}
				review := g.Review()
				if checkWalk(t, g, review); review.FirstWrong != wrong || review.Press != number || !review.Wrong.Has(wrong) {
					t.Fatalf("log %q: the review blames key %v at press %d, want key %v at press %d", g.Log, review.FirstWrong, review.Press, wrong, number)
				}
				if at := review.WrongStop(); at < len(review.Stops) && !review.Stops[at].Keys.Has(wrong) || review.OtherRoute && v != Tangle {
					t.Fatalf("log %q: step %d of %+v does not explain key %v", g.Log, at+1, review, wrong)
				}
			}
		})
	}
}

func TestEveryStepOfALessonsReviewIsTrue(t *testing.T) {
	for _, id := range Lessons() {
		g := NewLesson(Origin{Owner: alice.ID, StartedAt: noon}, id)
		checkWalk(t, g, g.Review())
		for key := solver.FirstMove; key <= solver.LastMove; key++ {
			pressed := play(t, g, alice, string(Press(key)))
			checkWalk(t, pressed, pressed.Review())
		}
	}
}

func TestAReviewFollowsTheSolutionThatThePlayerMade(t *testing.T) {
	random, others := rand.New(rand.NewPCG(28, 1)), 0
	for n := range 100 {
		g := dealt(Tangle, Difficulties()[2+n%2], random)
		var made []solver.Move
		for g.State().Status == Playing {
			if key := solver.Move(1 + random.IntN(g.Keypad.Len())); g.isCloser(g.State().Board, key) {
				g = play(t, g, alice, string(Press(key)))
				made = append(made, key)
			}
		}
		review := g.Review()
		checkWalk(t, g, review)
		if slices.Sort(made); !slices.Equal(review.Solution.Moves(), made) {
			t.Fatalf("%v on %v: the player pressed %v, and the review shows %v", g.Keypad, g.Start, made, review.Solution)
		}
		if first, _ := g.Keypad.Solve(g.Start); first != review.Solution {
			others++
		}
	}
	if others == 0 {
		t.Error("every game took the solver's own solution")
	}
}

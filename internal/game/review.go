package game

import (
	"slices"
	"strings"
	"time"

	"clocksbot/solver"
)

// A Review is what Why? shows: the reasoning that solves a game's board, and where the player first went wrong.
type Review struct {
	Deal
	Solution solver.Solution // the one that the stops follow
	Stops    []solver.Stop
	Wrong    solver.KeySet // every key that was pressed wrongly

	// FirstWrong is the key of the first wrong press, or zero. That was the player's press number Press, from 1.
	FirstWrong solver.Move
	Press      int
	// OtherRoute says that the key is still needed in this solution, but at that press the player had begun another that is as short.
	OtherRoute bool
}

// IsReviewable reports whether the game itself has nothing left to give away. A race may still be open.
func (g Game) IsReviewable(now time.Time) bool {
	return g.Status(now) != Playing || g.Kind().Rated && g.Verdict() == Lost
}

// ReviewedDeal returns the board that Why? explains and Retry plays again.
// In a series it is the board of the first wrong press, or else the last board.
func (g Game) ReviewedDeal() Deal {
	return Deal{Variant: g.Variant, Keypad: g.Keypad, Board: g.beforeFirstMiss().presentStart()}
}

func (g Game) beforeFirstMiss() Game {
	if miss := strings.IndexByte(string(g.Log), byte(Miss)); miss >= 0 {
		g.Log = g.Log[:miss]
	}
	return g
}

// OwnSolution returns a shortest solution of the reviewed board. Of several, it is the one that the player made or had begun.
func (g Game) OwnSolution() solver.Solution {
	var presses []solver.Move
	for _, at := range slices.Backward(g.beforeFirstMiss().standingPresses()) {
		key, _ := Action(g.Log[at]).Move()
		presses = append(presses, key)
	}
	return g.Keypad.SolveWith(g.ReviewedDeal().Board, presses)
}

// Review works out the game's review. A sprint does not store which key a wrong press was, so its review names none.
func (g Game) Review() Review {
	g = g.Replayed()
	r, presses := Review{Deal: g.ReviewedDeal(), Solution: g.OwnSolution(), Wrong: g.WrongKeys()}, 0
	for at := range len(g.Log) {
		key, isPress := Action(g.Log[at]).Move()
		if !isPress {
			continue
		}
		if presses++; g.MarkAt(at) == MarkWasted {
			r.FirstWrong, r.Press, r.OtherRoute = key, presses, g.leftRouteWith(r.Solution, key, at)
			break
		}
	}
	if g.Kind().Shared { // Its reader need not be the one who went wrong.
		r.FirstWrong, r.Wrong, r.OtherRoute = 0, 0, false
	}
	doubted := r.FirstWrong
	if r.OtherRoute {
		doubted = 0
	}
	r.Stops = g.Keypad.Walk(r.Board, r.Solution, g.style(), doubted)
	return r
}

// WrongKeys returns every key that was pressed wrongly.
func (g Game) WrongKeys() (keys solver.KeySet) {
	for at, mark := range g.Marks() {
		if key, isPress := Action(g.Log[at]).Move(); isPress && mark == MarkWasted {
			keys |= solver.SetOf(key)
		}
	}
	return keys
}

// leftRouteWith reports whether the solution in the review still needs a key that was judged wrong at a step.
// That happens when the player had begun a different solution of the same length.
func (g Game) leftRouteWith(solution solver.Solution, key solver.Move, step int) bool {
	g.Log = g.Log[:step]
	made := slices.DeleteFunc(g.standingPresses(), func(at int) bool { return Action(g.Log[at]) != Press(key) })
	return solution.Presses(key) > len(made)
}

// WrongStop returns the index of the stop that shows why the first wrong press was not needed.
// It is len(r.Stops) if only the solved board shows that.
func (r Review) WrongStop() int {
	if at := slices.IndexFunc(r.Stops, func(s solver.Stop) bool { return s.Finishes(r.FirstWrong) }); at >= 0 && !r.OtherRoute {
		return at
	}
	return len(r.Stops)
}

package game

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"clocksbot/solver"
)

func TestTheWildDailyIsFrozen(t *testing.T) {
	const lastDay = 4749 // 2036-12-31
	hash, seen := sha256.New(), map[string]Puzzle{}
	for p := Puzzle(1); p <= lastDay; p++ {
		keypad, board := p.wild()
		fmt.Fprintln(hash, keypad, board)
		set := strings.Join(slices.Sorted(strings.FieldsSeq(keypad.String())), " ")
		if seen[set] != 0 {
			t.Errorf("#%d has the keys of #%d", p, seen[set])
		}
		seen[set] = p

		day := p - p.Monday()
		par, clues := [7]int{4, 5, 6, 7, 8, 8, 9}[day], [7]int{2, 2, 2, 2, 2, 3, 3}[day]
		if keypad.Len() != 9 || keypad.Par(board) != par || keypad.Clues() != clues || day < 2 && keypad.Laps(board) > 0 {
			t.Errorf("#%d is not in its class: %v with %v", p, keypad, board)
		}
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)); got != "d2a03f07e9375f116520235e32ae843880065eb67fc4b99fa30139c936a26ead" {
		t.Errorf("the Wild daily has changed: its hash is %s", got)
	}
}

func TestEveryNumberHasAWildDailyWhateverWasAskedBefore(t *testing.T) {
	for _, p := range []Puzzle{math.MinInt, -64, -7, -1, 0, 64, 0, 0, math.MaxInt} {
		keypad, board := p.wild()
		if fresh := p.dealWild(); keypad.String() != fresh.keypad.String() || board != fresh.board || keypad.Par(board) < 4 {
			t.Errorf("#%d is %v with %v", p, keypad, board)
		}
	}
	if keypad, board := Puzzle(0).wild(); keypad.Par(board) != 9 {
		t.Error("the day before the first is not a Sunday's puzzle")
	}
}

// A deducer plays by clues alone, and never asks the solver.
type deducer struct {
	keypad  solver.Keypad
	board   solver.Board
	settled [10]bool
	presses int
	story   []string
}

// try works out a key from the clue of clocks a + b - c, where 9 stands for no clock.
func (d *deducer) try(a, b, c solver.Clock) bool {
	read := func(board solver.Board) int { return (board.Turns(a) + board.Turns(b) - board.Turns(c)) & 3 }
	var changing []solver.Move
	for m := solver.FirstMove; m <= solver.LastMove; m++ {
		if !d.settled[m] && read(d.keypad.Apply(solver.Solved, m)) != 0 {
			changing = append(changing, m)
		}
	}
	if len(changing) != 1 || read(d.keypad.Apply(solver.Solved, changing...)) == 2 {
		return false
	}
	before := d.presses
	for ; read(d.board) != 0; d.presses++ {
		d.board = d.keypad.Apply(d.board, changing...)
	}
	d.settled[changing[0]] = true
	clue := strings.NewReplacer("+J", "", "-J", "").Replace(fmt.Sprintf("%v+%v-%v", a, b, c))
	d.story = append(d.story, fmt.Sprintf("%s: %v×%d", clue, changing[0], d.presses-before))
	return true
}

// step works out one key from the smallest clue, which may have at most the given number of clocks.
func (d *deducer) step(clocks int) bool {
	const none = solver.ClockCount
	for size := 1; size <= clocks; size++ {
		for i := range 900 {
			a, b, c := solver.Clock(i/100), solver.Clock(i/10%10), solver.Clock(i%10)
			if a < b && a != c && (b == none) == (size < 3) && (c == none) == (size == 1) && (b != c || size == 1) && d.try(a, b, c) {
				return true
			}
		}
	}
	return false
}

func (d *deducer) play(clocks int) {
	for d.board != solver.Solved {
		if !d.step(clocks) {
			return
		}
	}
}

func TestTheWildDailyFallsToCluesAlone(t *testing.T) {
	for p := Puzzle(1093); p < 1093+4*7; p++ {
		keypad, board := p.wild()
		d := deducer{keypad: keypad, board: board}
		d.play(2)
		bySmallClues := d.presses
		d.play(3)
		t.Logf("#%d %v, %v: %s", p, keypad, board, strings.Join(d.story, ", "))
		if d.board != solver.Solved || d.presses != keypad.Par(board) {
			t.Errorf("#%d ends at %v after %d presses", p, d.board, d.presses)
		}
		weekend, left := p-p.Monday() >= 5, d.presses-bySmallClues
		if bySmallClues == 0 || weekend && left < 4 || !weekend && left > 0 {
			t.Errorf("#%d: small clues give %d presses and leave %d", p, bySmallClues, left)
		}
	}
}

package solver

import "slices"

// Deal picks a board whose par and laps on this keypad are in the class, but none
// of except. It is quick even for a tiny class, but unlike [Class.Deal] it is not
// uniform: it favours solutions that use many different keys. intN must return a
// random number in [0, n). It fails with [ErrEmptyClass].
func (k Keypad) Deal(class Class, intN func(n int) int, except ...Board) (Board, error) {
	const guesses = 1 << 10
	for range guesses {
		if b, fits := k.guess(class, intN); fits && !slices.Contains(except, b) {
			return b, nil
		}
	}
	var boards []Board
	for _, found := range search(k.keys(), class.MaxPar) {
		if b := negate(found.effect); k.fits(class, b, found.presses) && !slices.Contains(except, b) {
			boards = append(boards, b)
		}
	}
	if len(boards) == 0 {
		return Solved, ErrEmptyClass
	}
	return boards[intN(len(boards))], nil
}

// guess makes a board by undoing random presses from the solved one, and reports whether it is in the
// class. The Wild daily depends on exactly how it uses the random numbers.
func (k Keypad) guess(class Class, intN func(n int) int) (Board, bool) {
	least, most := max(class.MinPar, 0), min(class.MaxPar, 3*k.Len())
	if least > most {
		return Solved, false
	}
	var presses [MaxKeys]int
	var effect Board
	for left := least + intN(most-least+1); left > 0; {
		if i := intN(k.Len()); presses[i] < 3 {
			presses[i]++
			effect = k.Apply(effect, Move(i+1))
			left--
		}
	}
	b := negate(effect)
	solution, _ := k.Solve(b)
	return b, k.fits(class, b, solution)
}

// fits reports whether b, whose shortest solution is s, is in the class.
func (k Keypad) fits(class Class, b Board, s Solution) bool {
	if par := s.length(); par < class.MinPar || par > class.MaxPar {
		return false
	}
	laps := k.lapsOf(b, s)
	return class.MinLaps <= laps && laps <= class.MaxLaps
}

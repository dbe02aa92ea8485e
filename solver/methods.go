package solver

// A Case is one of the 64 ways to press keys 1, 2 and 3 of the classic keypad, with all that follows from it.
type Case struct {
	Presses Solution // of all nine keys
	Forced  []Stop   // a [OneClock] step for each of the keys 4 to 9
	End     Board    // solved only in the one case that works
}

// TriedKeys are the keys whose presses make a case.
const TriedKeys KeySet = 1<<1 | 1<<2 | 1<<3

// forcingClocks names a clock for each of the keys 4 to 9. No later key turns it, so it forces that key's presses.
const forcingClocks = "ABCDGF"

// TryCase follows a case, from 0 to 63.
func TryCase(b Board, number int) Case {
	c := Case{Presses: Solution(number)}
	c.End = b.Apply(c.Presses.Moves()...)
	settled := TriedKeys
	for key := Move(4); key <= LastMove; key++ {
		clock := Key(1) << (forcingClocks[key-4] - 'A')
		step := Step{Kind: OneClock, Keys: SetOf(key), Presses: c.End.Needs(clock), Clocks: clock}
		c.Forced = append(c.Forced, Stop{Step: step, Board: c.End, Crossed: settled})
		c.End = Keypad{}.after(c.End, step)
		c.Presses += pressing(key, step.Presses)
		settled |= step.Keys
	}
	return c
}

// RightCase returns the number of the case that solves b.
func RightCase(b Board) int { return int(Solve(b) % 64) }

// Weights returns a classic key's row of the inverse matrix. Multiply the turns that each clock
// needs by its weight, and add them up. That sum, modulo 4, is how often the key is pressed.
func Weights(key Move) (weights [ClockCount]int) {
	for c := range ClockCount {
		needingOneTurn := Board(3) << (2 * c)
		weights[c] = Solve(needingOneTurn).Presses(key)
	}
	return weights
}

// NotAtTwelve returns the clocks that still need turns.
func (b Board) NotAtTwelve() Key { return allClocks &^ b.atTwelve() }

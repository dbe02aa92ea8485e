package solver

import "slices"

// A Direction says which hands the counting method counts.
type Direction uint8

// The directions, in the order that the method takes them.
const (
	Sideways Direction = iota // at 3 or 9
	Down                      // at 6
)

// hands returns the clocks whose hands point in this direction.
func (d Direction) hands(b Board) (clocks Key) {
	for c := range ClockCount {
		if turns := b.Turns(c); d == Sideways && turns%2 == 1 || d == Down && turns == 2 {
			clocks |= 1 << c
		}
	}
	return clocks
}

// presses returns how often the method presses a key for hands that point in this direction.
func (d Direction) presses() int {
	if d == Down {
		return 2
	}
	return 1
}

// EdgeKeys are the classic keys at the middle of each side of the keypad.
const EdgeKeys KeySet = 1<<2 | 1<<4 | 1<<6 | 1<<8

// nearestClocks holds the two rows or columns that are nearest to each edge key. That key
// turns three of those six clocks, and every other key turns an even number of them.
var nearestClocks = [...]Key{2: 0b000_111_111, 4: 0b011_011_011, 6: 0b110_110_110, 8: 0b111_111_000}

// CountFor returns the [EdgeCount] step of one of the [EdgeKeys]. Count the hands that point down only when none is sideways.
func CountFor(edge Move, d Direction, b Board) Step {
	step := Step{Kind: EdgeCount, Keys: SetOf(edge), Clocks: d.hands(b) & nearestClocks[edge], Hands: d}
	if step.Clocks.size()%2 == 1 {
		step.Presses = d.presses()
	}
	return step
}

// Counting lists the steps that solve b on the classic keypad with nothing but odd and even. Their presses are the shortest solution.
//
// It deals first with the hands that point sideways, and then with those that point down. For each direction that any hand has, there
// is an [EdgeCount] for each of the keys 2, 4, 6 and 8, even if that key is not pressed. Then come a [Corner] for each corner that
// points that way, and a [Centre] if the centre does.
func Counting(b Board) (stops []Stop) {
	take := func(step Step) {
		stops = append(stops, Stop{Step: step, Board: b})
		b = Keypad{}.after(b, step)
	}
	for _, d := range []Direction{Sideways, Down} {
		if d.hands(b) == 0 {
			continue
		}
		for _, edge := range EdgeKeys.Keys() {
			take(CountFor(edge, d, b))
		}
		for _, key := range []Move{1, 3, 7, 9} {
			if corner := Key(1) << (key - 1); d.hands(b)&corner != 0 {
				take(Step{Kind: Corner, Keys: SetOf(key), Presses: d.presses(), Clocks: corner, Hands: d})
			}
		}
		if left := d.hands(b); left != 0 {
			take(Step{Kind: Centre, Keys: SetOf(5), Presses: d.presses(), Clocks: left, Hands: d})
		}
	}
	return stops
}

// byCounting returns the method's first press on a board that is not solved.
func byCounting(b Board) []Step {
	stops := Counting(b)
	first := slices.IndexFunc(stops, func(s Stop) bool { return s.Presses > 0 })
	return []Step{stops[first].Step}
}

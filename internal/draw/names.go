package draw

import (
	"strconv"

	"clocksbot/solver"
)

// edition ends the name of every emoji. Discord cannot change an emoji's image,
// so a redrawn set needs a new edition, such as "_v2".
const edition = ""

// FaceName names the emoji of a clock that shows an hour, as "A_12".
func FaceName(c solver.Clock, hour int) string {
	return c.String() + "_" + strconv.Itoa(hour) + edition
}

// KeyName names the emoji of a key that turns these clocks, as "key_ABDE".
func KeyName(letters string) string { return "key_" + letters + edition }

// EmojiNames lists every emoji: the faces, the classic keys, and each shape of
// three or four clocks that are joined edge to edge.
func EmojiNames() (names []string) {
	for c := range solver.ClockCount {
		for hour := 3; hour <= 12; hour += 3 {
			names = append(names, FaceName(c, hour))
		}
	}
	for _, key := range solver.Shapes() {
		names = append(names, KeyName(key.String()))
	}
	return append(names, KeyName(solver.Keypad{}.Key(5).String()))
}

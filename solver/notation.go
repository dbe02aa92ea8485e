package solver

// A Notation is a way to write what a clock shows.
type Notation uint8

// The notations.
const (
	Auto    Notation = iota // let the values tell
	Turns                   // 0 to 3 quarter turns past 12; 4 also means 12
	Hours                   // 3, 6, 9, 12; 0 also means 12
	Degrees                 // 0, 90, 180, 270; 360 also means 12
	Emoji                   // 🕛 🕒 🕕 🕘, or names such as :clock3:
	Arrows                  // ⬆️ ➡️ ⬇️ ⬅️
)

var notationNames = [...]string{"auto", "turns", "hours", "degrees", "emoji", "arrows"}

// String returns the notation's lower-case name.
func (n Notation) String() string {
	if int(n) >= len(notationNames) {
		return "unknown"
	}
	return notationNames[n]
}

// notationSet has one bit for each notation.
type notationSet uint8

const (
	inTurns   notationSet = 1 << Turns
	inHours   notationSet = 1 << Hours
	inDegrees notationSet = 1 << Degrees
	inEmoji   notationSet = 1 << Emoji
	inArrows  notationSet = 1 << Arrows

	inNumbers  = inTurns | inHours | inDegrees
	inPictures = inEmoji | inArrows
)

// first returns the preferred notation of the set.
func (s notationSet) first() Notation {
	for _, n := range [...]Notation{Arrows, Emoji, Turns, Hours, Degrees} {
		if s&(1<<n) != 0 {
			return n
		}
	}
	return Auto
}

// notationsOf returns the notations in which a bare number is a clock.
func notationsOf(number int) notationSet {
	switch number {
	case 0:
		return inNumbers
	case 3:
		return inTurns | inHours
	case 1, 2, 4:
		return inTurns
	case 6, 9, 12:
		return inHours
	case 90, 180, 270, 360:
		return inDegrees
	}
	return 0
}

// turns converts a number of this notation. Pictures are numbered by their hour.
func (n Notation) turns(number int) Board {
	switch n {
	case Turns:
		return Board(number % 4)
	case Degrees:
		return Board(number / 90 % 4)
	default:
		return Board(number / 3 % 4)
	}
}

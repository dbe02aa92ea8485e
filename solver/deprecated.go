package solver

// ParseMoves reads a list of moves for the classic keypad.
//
// Deprecated: Use [Keypad.ParseMoves]. The zero Keypad is the classic one.
func ParseMoves(text string) ([]Move, error) { return Keypad{}.ParseMoves(text) }

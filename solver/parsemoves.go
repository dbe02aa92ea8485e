package solver

import (
	"strings"
	"unicode"
)

// ParseMoves reads a move list such as "5849", "4 5 8 9" or "5,8,4,9", keeping
// its order. Text without any move is an empty list. It fails with a *[MoveError].
func ParseMoves(text string) ([]Move, error) {
	fields := strings.FieldsFunc(normalize(text), func(r rune) bool {
		return r != '-' && !unicode.IsLetter(r) && !unicode.IsNumber(r)
	})
	var moves []Move
	for _, field := range fields {
		if field[0] == '-' && startsWithDigit(field[1:]) {
			return nil, &MoveError{Value: field}
		}
		for _, r := range strings.ReplaceAll(field, "-", "") {
			if r < '1' || r > '9' {
				return nil, &MoveError{Value: field}
			}
			moves = append(moves, Move(r-'0'))
		}
	}
	return moves, nil
}

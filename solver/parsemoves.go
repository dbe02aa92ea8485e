package solver

import (
	"strconv"
	"strings"
	"unicode"
)

// ParseMoves reads a move list such as "5849", "4 5 8 9" or "5,8,4,9", keeping
// its order. Text without any move is an empty list. It fails with a *[MoveError].
func ParseMoves(text string) ([]Move, error) { return Keypad{}.ParseMoves(text) }

// ParseMoves is like the function [ParseMoves], but takes only the keypad's keys.
// With more than nine, moves must be separated, since "112" could be 1 12 or 11 2.
func (k Keypad) ParseMoves(text string) ([]Move, error) {
	fields := strings.FieldsFunc(normalize(text), func(r rune) bool {
		return r != '-' && !unicode.IsLetter(r) && !unicode.IsNumber(r)
	})
	var moves []Move
	for _, field := range fields {
		if field[0] == '-' && startsWithDigit(field[1:]) {
			return nil, k.notAMove(field)
		}
		numbers := strings.Split(strings.ReplaceAll(field, "-", ""), "")
		if k.Len() > int(LastMove) {
			numbers = strings.FieldsFunc(field, func(r rune) bool { return r == '-' })
		}
		for _, number := range numbers {
			m, err := strconv.Atoi(number)
			if err != nil || number[0] == '0' || m > k.Len() {
				return nil, k.notAMove(field)
			}
			moves = append(moves, Move(m))
		}
	}
	return moves, nil
}

func (k Keypad) notAMove(field string) error {
	if k.Len() == int(LastMove) {
		return &MoveError{Value: field}
	}
	return &MoveError{Value: field, Keys: k.Len()}
}

package solver

import (
	"errors"
	"fmt"
)

var (
	// ErrNoBoard means that the text holds no clock at all.
	ErrNoBoard = errors.New("no board found")
	// ErrAmbiguous means that the text is nine 3s, which needs a [Notation].
	ErrAmbiguous = errors.New("nine 3s could be hours or turns")
	// ErrLabels means that the labels do not name each clock once.
	ErrLabels = errors.New("the labels must name each of the clocks A to I once")
	// ErrSeveralBoards means that the text holds more than one board, which [ParseAll] can read.
	ErrSeveralBoards = errors.New("the text holds several boards")
	// ErrNotUnicode means that the text is in another encoding, and no board could be made out.
	ErrNotUnicode = errors.New("the text is not Unicode: save it as UTF-8")
)

// A CountError means that the text holds too few or too many clocks.
type CountError struct {
	Found int
}

func (e *CountError) Error() string {
	return fmt.Sprintf("a board has 9 clocks, but found %d", e.Found)
}

// A ValueError names something that is not a clock's position.
type ValueError struct {
	Value    string
	Notation Notation // the notation that was asked for, or Auto
}

func (e *ValueError) Error() string {
	if e.Notation != Auto {
		return fmt.Sprintf("%q is not a clock position in %s", e.Value, e.Notation)
	}
	return fmt.Sprintf("%q is not a clock position", e.Value)
}

// A MixedError names two values that share no notation.
type MixedError struct {
	Values    [2]string
	Notations [2]Notation
}

func (e *MixedError) Error() string {
	return fmt.Sprintf("the board mixes %s and %s (%q and %q)",
		e.Notations[0], e.Notations[1], e.Values[0], e.Values[1])
}

// A MoveError names something in a move list that is not a move.
type MoveError struct {
	Value string
	Keys  int // how many keys the keypad has
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("%q is not a move from 1 to %d", e.Value, e.Keys)
}

// A KeypadCause is what is wrong with the text of a keypad.
type KeypadCause uint8

// The causes, with what the error's Text holds.
const (
	NoKeys        KeypadCause = iota // nothing
	TooManyKeys                      // the first group beyond [MaxKeys]
	NotAClock                        // a group with a letter beyond I, or a number that numbers no key
	RepeatedClock                    // a group that has a letter twice
	RepeatedKey                      // a group with the same clocks as an earlier one
)

// A KeypadError says why a text is not a keypad.
type KeypadError struct {
	Cause KeypadCause
	Text  string // the part at fault, as it was typed
}

func (e *KeypadError) Error() string {
	switch e.Cause {
	case NoKeys:
		return "no keys found"
	case TooManyKeys:
		return fmt.Sprintf("a keypad has at most %d keys", MaxKeys)
	case NotAClock:
		return fmt.Sprintf("%q is not a group of the clocks A to I", e.Text)
	case RepeatedClock:
		return fmt.Sprintf("the key %q names a clock twice", e.Text)
	default:
		return fmt.Sprintf("the key %q is there twice", e.Text)
	}
}

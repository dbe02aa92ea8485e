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
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("%q is not a move from 1 to 9", e.Value)
}

package game

import (
	"strings"

	"clocksbot/solver"
)

// An Action is one character of a [Log]: '1' to '9' and 'A' to 'C' for a press, or a constant.
type Action byte

// The actions besides a press. The values are stored.
const (
	Undo    Action = 'u'
	Hint    Action = 'h'
	Restart Action = 'r'
	GiveUp  Action = 'g'
	Miss    Action = 'x' // a wrong press in a sprint, which cost time and was not made
)

// keyActions are the presses of the keys from 1 to 12.
const keyActions = "123456789ABC"

// Press returns the action of making move m.
func Press(m solver.Move) Action {
	if m > solver.LastMove {
		return 'A' + Action(m-solver.LastMove-1)
	}
	return '0' + Action(m)
}

// Move returns the move that a press makes.
func (a Action) Move() (solver.Move, bool) {
	at := strings.IndexByte(keyActions, byte(a))
	return solver.Move(at + 1), at >= 0
}

// A Log is a game's actions in order, such as "45uh8".
type Log string

// A Mark says how one step went, such as a right press or a hint. It does not say which key was pressed.
type Mark uint8

// The marks.
const (
	MarkCloser Mark = iota
	MarkWasted
	MarkUndo
	MarkRestart
	MarkHint
)

// A Status says whether and how a game has ended.
type Status uint8

// The statuses.
const (
	Playing Status = iota
	Solved
	GaveUp
	OutOfSteps
	OutOfTime
)

// A State is where a game's log leads.
type State struct {
	Board   solver.Board
	Score   int  // presses plus hints
	canUndo bool // there is a press to take back, since the start or the last restart
	Hinted  bool // a hint for this position has been paid for
	Status  Status
	Cleared int // boards solved, of a game that has several
}

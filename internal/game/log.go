package game

import (
	"clocksbot/solver"
)

// An Action is one character of a [Log]: '1' to '9' for a press, or a constant.
type Action byte

// The actions besides a press. The values are stored.
const (
	Undo    Action = 'u'
	Hint    Action = 'h'
	Restart Action = 'r'
	GiveUp  Action = 'g'
)

// Press returns the action of making move m.
func Press(m solver.Move) Action { return '0' + Action(m) }

// Move returns the move that a press makes.
func (a Action) Move() (solver.Move, bool) { return solver.Move(a - '0'), '1' <= a && a <= '9' }

// A Log is a game's actions in order, such as "45uh8".
type Log string

// A Mark is the verdict on one step. It gives no move away.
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
	canUndo bool // a press stands since the start or the last restart
	Hinted  bool // a hint for this position has been paid for
	Status  Status
}

package game

import (
	"slices"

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

// State replays the log.
func (g Game) State() State { return g.replay(func(Mark) {}) }

// Marks returns a mark for each step. Giving up is no step.
func (g Game) Marks() []Mark {
	marks := make([]Mark, 0, len(g.Log))
	g.replay(func(m Mark) { marks = append(marks, m) })
	return marks
}

func (g Game) replay(mark func(Mark)) State {
	state := State{Board: g.Start}
	trail := make([]solver.Board, 0, MaxSteps)
	var hinted []solver.Board
	for i := range len(g.Log) {
		switch action := Action(g.Log[i]); action {
		case GiveUp:
			state.Status = GaveUp
		case Hint:
			state.Score++
			hinted = append(hinted, state.Board)
			mark(MarkHint)
		case Restart:
			state.Board, trail = g.Start, trail[:0]
			mark(MarkRestart)
		case Undo:
			state.Board, trail = trail[len(trail)-1], trail[:len(trail)-1]
			mark(MarkUndo)
		default:
			move, _ := action.Move()
			if solver.Solve(state.Board).Presses(move) > 0 {
				mark(MarkCloser)
			} else {
				mark(MarkWasted)
			}
			state.Score++
			state.Board, trail = state.Board.Apply(move), append(trail, state.Board)
		}
	}
	state.canUndo = len(trail) > 0
	state.Hinted = slices.Contains(hinted, state.Board)
	switch {
	case state.Board == solver.Solved:
		state.Status = Solved
	case state.Status == Playing && len(g.Log) >= MaxSteps:
		state.Status = OutOfSteps
	}
	return state
}

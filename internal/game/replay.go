package game

import (
	"strings"

	"clocksbot/solver"
)

// A replay holds the state before a log and after each of its steps. It is never
// changed, so copies of a game may share one.
type replay struct {
	log   Log
	stops []stop
}

type stop struct {
	State
	undoTo int // the stop that Undo returns to, if State.canUndo
}

// Replayed returns the same game with its log replayed, so that reading its state
// costs nothing more. Steps that were replayed before are not replayed again.
func (g Game) Replayed() Game {
	r := g.replayed
	switch {
	case r.stops == nil || r.stops[0].Board != g.Start || !strings.HasPrefix(string(g.Log), string(r.log)):
		r = replay{stops: []stop{stop{State: State{Board: g.Start}}.judged(0)}}
	case len(r.log) == len(g.Log):
		return g
	}
	r.stops = append(make([]stop, 0, len(g.Log)+1), r.stops...)
	for len(r.log) < len(g.Log) {
		r.log = g.Log[:len(r.log)+1]
		r.stops = append(r.stops, r.next(g))
	}
	g.replayed = r
	return g
}

// next returns the stop that the last action of the log leads to.
func (r replay) next(g Game) stop {
	at := len(r.stops) - 1
	s := r.stops[at]
	switch action := Action(r.log[at]); action {
	case GiveUp:
		s.Status = GaveUp
	case Hint, Miss:
		s.Score++
	case Restart:
		s.Board, s.canUndo = r.stops[0].Board, false
	case Undo:
		back := r.stops[s.undoTo]
		s.Board, s.canUndo, s.undoTo = back.Board, back.canUndo, back.undoTo
	default:
		move, _ := action.Move()
		s.Score++
		s.Board, s.canUndo, s.undoTo = g.Keypad.Apply(s.Board, move), true, at
		if s.Board == solver.Solved && g.Kind().Series {
			if s.Cleared++; s.Cleared <= len(g.Further) {
				s.Board, s.canUndo = g.Further[s.Cleared-1], false
			}
		}
	}
	s.Hinted = r.isHinted(s.Board)
	return s.judged(len(r.log))
}

func (r replay) isHinted(b solver.Board) bool {
	for log := string(r.log); ; {
		at := strings.LastIndexByte(log, byte(Hint))
		if at < 0 || r.stops[at].Board == b {
			return at >= 0
		}
		log = log[:at]
	}
}

// judged returns the stop with its status set, given how many steps have been made.
func (s stop) judged(steps int) stop {
	switch {
	case s.Board == solver.Solved:
		s.Status = Solved
	case s.Status == GaveUp:
	case steps >= MaxSteps:
		s.Status = OutOfSteps
	default:
		s.Status = Playing
	}
	return s
}

// State returns where the log leads.
func (g Game) State() State { return g.Replayed().replayed.stops[len(g.Log)].State }

// Marks returns a mark for each step. Giving up is no step.
func (g Game) Marks() []Mark {
	return g.firstMarks(len(strings.TrimSuffix(string(g.Log), string(GiveUp))))
}

// MarkAt returns the mark of one step, counted from zero.
func (g Game) MarkAt(step int) Mark { return g.firstMarks(step + 1)[step] }

// firstMarks returns the marks of the first n steps. Only marks need the solver.
func (g Game) firstMarks(n int) []Mark {
	marks := make([]Mark, n)
	// After each press, this holds the board that the right presses alone would have made.
	faultless := make([]solver.Board, n)
	for step, before := range g.Replayed().replayed.stops[:n] {
		faultless[step] = before.Board
		if before.canUndo {
			faultless[step] = faultless[before.undoTo]
		}
		action := Action(g.Log[step])
		switch move, made := action.Move(); {
		case action == Hint:
			marks[step] = MarkHint
		case action == Restart:
			marks[step] = MarkRestart
		case action == Undo:
			marks[step] = MarkUndo
		case !made || !g.isCloser(before.Board, move):
			marks[step] = MarkWasted
		case faultless[step] != before.Board && !g.isCloser(faultless[step], move):
			marks[step] = MarkMending
		default:
			marks[step] = MarkCloser
			faultless[step] = g.Keypad.Apply(faultless[step], move)
		}
	}
	return marks
}

func (g Game) isCloser(b solver.Board, move solver.Move) bool {
	return g.Keypad.Par(g.Keypad.Apply(b, move)) < g.Keypad.Par(b)
}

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

// HasOnlyPresses reports whether every action is the press of a key.
func (l Log) HasOnlyPresses() bool { return strings.Trim(string(l), keyActions) == "" }

// A Mark says how one step went, such as a right press or a hint. It does not say which key was pressed.
type Mark uint8

// The marks.
const (
	MarkCloser Mark = iota
	MarkWasted
	MarkUndo
	MarkRestart
	MarkHint
	// MarkMending is a press that shortens the way to the solution, but is needed only because of an earlier wrong one.
	MarkMending
)

// Helps reports whether the step was a press that left fewer to go.
func (m Mark) Helps() bool { return m == MarkCloser || m == MarkMending }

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

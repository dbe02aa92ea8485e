// Package game holds the rules: games, races, the daily calendar, streaks and points. It does
// no I/O and reads no clock, and a rule returns a new value instead of changing its receiver.
//
// To deal is to choose a board, and perhaps keys, at random. A ranked game is the one attempt at a daily puzzle that
// earns points, and a rated game is a ladder board. A race's card is its public message.
package game

import (
	"slices"
	"strings"
	"time"

	"clocksbot/solver"
)

// MaxSteps is the number of steps after which a game ends unsolved.
const MaxSteps = 250

// An Origin says by whom, where and when a game or race is begun.
type Origin struct {
	ID        ID
	Owner     UserID // in a shared game, whoever started it
	Guild     GuildID
	Channel   ChannelID // where a private game was last played
	Locale    string    // the language of a public message, fixed so that it does not follow each presser
	StartedAt time.Time
}

// A Game is a starting board, a keypad and a log of steps. All else derives from those.
type Game struct {
	Origin
	Mode    Mode
	Start   solver.Board
	Variant Variant
	// Keypad and Further, the boards that follow Start in a sprint, are set before any step and never change.
	Keypad     solver.Keypad
	Further    []solver.Board
	Difficulty Difficulty // empty unless the board was dealt
	Puzzle     Puzzle     // for Daily and Archive
	Lesson     int        // for Lesson, from 1
	Race       ID         // for Racing
	First      bool       // the owner had no game before
	TextLook   bool       // the owner's [Player.TextLook], when the game was loaded
	Newcomer   bool       // the owner had never solved a game, when this one was loaded

	// Deadline, if set, is when the game ends or stops counting, as its kind says.
	Deadline time.Time

	Log      Log
	Authors  []Person      // in a shared game, who made each step of the log
	Crossed  solver.KeySet // the player's own notes, which are not steps
	ActedAt  time.Time
	LastStep ID   // the interaction that made or repeated the last step
	Unshown  bool // the reply to that step is known to have been lost
	// Ended is set once the game's [Ending] is stored, so that a clock which is set back cannot reopen the game.
	Ended bool

	// Fresh says that the bot dealt the board, and that its player had not seen it before or asked others about it.
	Fresh bool

	// These are for shared games.
	Run       Run  // as it stood when the board was dealt
	Grouped   bool // two people pressed on an earlier board
	Asked     bool // its owner posted it to ask for help
	PressedAt time.Time
	// PostedBy is the interaction that last moved the game to a new message, or zero. Buttons on older messages no longer act.
	PostedBy ID

	replayed replay
}

// New returns a game on which nobody has acted yet.
func New(origin Origin, mode Mode, start solver.Board) Game {
	g := Game{Origin: origin, Mode: mode, Start: start, ActedAt: origin.StartedAt}
	if limit := g.Kind().TimeLimit; limit > 0 {
		g.Deadline = origin.StartedAt.Add(limit)
	}
	return g
}

// An Act is one player's attempt at an action.
type Act struct {
	Action    Action
	By        Person
	Moderator bool
	Seen      solver.Board // what [Game.Seen] gave for the message that they pressed on
	At        time.Time

	ID ID // of its interaction
	// NextStep is the number, from 1, of the step that the pressed message was waiting for. It is zero if that is not known.
	NextStep int
}

// Apply returns the game after the act. An act that is allowed but changes
// nothing, such as a repeated hint or one that only advises Undo, adds no step.
func (g Game) Apply(act Act) (Game, error) {
	kind := g.Kind()
	if g = g.Replayed(); kind.TimedByPresses {
		g.Ended = false
	}
	if err := g.Admits(act); err != nil {
		return g, err
	}
	state, shared := g.State(), kind.Shared
	if shared {
		if err := g.admitsInGroup(act); err != nil {
			return g, err
		}
	}
	move, isPress := act.Action.Move()
	switch {
	case !shared && g.isRepeatedBy(act):
		g.LastStep, g.Unshown = act.ID, false
		return g, nil
	case act.Action == Undo && !state.canUndo:
		return g, ErrNothingToUndo
	case act.Action == Restart && !state.canUndo, act.Action == Hint && (state.Hinted || g.ShouldUndo()):
		g.Crossed = g.crossedAfter(act.Action)
		return g, nil
	case kind.Rated && (act.Action == Undo || act.Action == Restart) && g.Verdict() == Undecided:
		return g, Refuse("refuse.would_lose")
	case isPress && kind.Series && act.Seen != g.Seen():
		return g, nil // The press was meant for an earlier board of the sprint, which is already solved.
	case isPress && kind.Penalty > 0 && !g.isCloser(state.Board, move):
		act.Action, g.Deadline = Miss, g.Deadline.Add(-kind.Penalty)
	}
	g.Crossed = g.crossedAfter(act.Action)
	g.Log += Log(act.Action)
	g.ActedAt, g.LastStep, g.Unshown = act.At, act.ID, false
	if shared && isPress {
		g.PressedAt = act.At
	}
	if shared {
		g.Authors = append(slices.Clip(g.Authors), act.By)
	}
	return g.Replayed(), nil
}

// Admits checks that the game is still on and that the player has the right to
// the action, whatever the position.
func (g Game) Admits(act Act) error {
	drastic := act.Action == Restart || act.Action == GiveUp
	move, isPress := act.Action.Move()
	inCharge := act.By.ID == g.Owner || act.Moderator || act.At.Sub(g.ActedAt) >= IdleTakeover
	switch {
	case !g.IsOpenTo(act.By.ID):
		return ErrNotYours
	case g.Status(act.At) != Playing:
		return ErrOver
	case int(move) > g.Keypad.Len():
		return Refuse("refuse.unknown")
	case g.Kind().Penalty > 0 && !isPress && act.Action != GiveUp:
		return Refuse("refuse.no_help")
	case drastic && !inCharge:
		return Refuse("refuse.not_in_charge")
	}
	return nil
}

// IsOpenTo reports whether the player may see and press this game.
func (g Game) IsOpenTo(player UserID) bool { return g.Kind().Shared || player == g.Owner }

// Seen returns the board that the game's button ids carry, by which a press on an outdated message is recognised. For a shared
// game it is the present position, and for a sprint the start of the present board. Other games carry none.
func (g Game) Seen() solver.Board {
	switch {
	case g.Kind().Shared:
		return g.State().Board
	case g.Kind().Series:
		return g.presentStart()
	}
	return solver.Solved
}

func (g Game) presentStart() solver.Board {
	if cleared := min(g.State().Cleared, len(g.Further)); cleared > 0 {
		return g.Further[cleared-1]
	}
	return g.Start
}

// Par returns the length of the shortest solution from the start.
func (g Game) Par() int { return g.Keypad.Par(g.Start) }

// answerWindow is how long Discord waits for an answer before it tells the player that the press failed.
const answerWindow = 3 * time.Second

// isRepeatedBy reports whether the act only repeats a step whose result the player never saw. A
// shared game does not need this, because its button ids carry the position.
//
// The pressed message must not show the step, and the reply to that step must be lost or more than three seconds old.
// That age is measured between Discord's own timestamps. So quick taps on one message all count.
func (g Game) isRepeatedBy(act Act) bool {
	if g.Log == "" {
		return false
	}
	move, isPress := act.Action.Move()
	repeats := func(steps Log) bool {
		return strings.Contains(string(steps), string(act.Action)) ||
			isPress && strings.Contains(string(steps), string(Miss)) && !g.isCloser(g.State().Board, move)
	}
	unseen, known := g.stepsSince(act.NextStep)
	if g.Unshown && repeats(g.Log[len(g.Log)-1:]) {
		return !known || unseen != ""
	}
	overdue := g.LastStep != 0 && act.ID.Time().Sub(g.LastStep.Time()).Abs() >= answerWindow
	return overdue && act.Action != Hint && repeats(unseen)
}

// stepsSince returns the steps that the player has not seen. Those that led back to the board
// that they saw, such as a press and its Undo, are left out.
func (g Game) stepsSince(nextStep int) (unseen Log, known bool) {
	seen := nextStep - 1
	if seen < 0 || seen > len(g.Log) {
		return "", false
	}
	if strings.Contains(string(g.Log[seen:]), string(Miss)) { // A wrong press in a sprint does not change the board.
		return g.Log[seen:], true
	}
	stops, at := g.Replayed().replayed.stops, len(g.Log)
	for stops[at].Board != stops[seen].Board {
		at--
	}
	return g.Log[at:], true
}

// An Ending says that a game is over, because of a step or because its time ran out. It is handled once, in the
// transaction that stores it. A sprint can end again, if a press that was made in time is handled late.
type Ending struct {
	Game   Game
	Status Status
}

// Ending returns the event that is still to be handled, if the game is over.
func (g Game) Ending(now time.Time) (Ending, bool) {
	status := g.Status(now)
	pending := status != Playing && !g.Ended
	g.Ended = true
	return Ending{Game: g, Status: status}, pending
}

// Status is the status of the log, or OutOfTime if the deadline ended the game first.
func (g Game) Status(now time.Time) Status {
	status := g.State().Status
	if status == Playing && (g.Ended || g.Kind().EndsAtDeadline && g.isPastDeadline(now)) {
		return OutOfTime
	}
	return status
}

func (g Game) isPastDeadline(now time.Time) bool {
	return !g.Deadline.IsZero() && !now.Before(g.Deadline)
}

// Counts reports whether the game is a ranked one that ended in time, or still can.
func (g Game) Counts(now time.Time) bool {
	if !g.Kind().Ranked {
		return false
	}
	if g.State().Status != Playing {
		now = g.ActedAt
	}
	return now.Before(g.Deadline)
}

// Result returns the result of a ranked game that has ended in time.
func (g Game) Result() (Result, bool) {
	state := g.State()
	result := Result{Puzzle: g.Puzzle, Par: g.Par(), Score: state.Score, Solved: state.Status == Solved}
	if taken, timed := g.DailyTime(); timed {
		result.Spared = LongestTime - taken
	}
	return result, gaveResult(g)
}

// DailyTime returns the time of a ranked game that was solved in time, up to [LongestTime].
// It runs from the interaction that dealt the game to the winning press, by Discord's clock, so nothing can reset it.
func (g Game) DailyTime() (Seconds, bool) {
	if g.State().Status != Solved || !g.Counts(g.ActedAt) || g.LastStep == 0 {
		return 0, false
	}
	dealtAt := g.ID.Time()
	if g.ID < 0 { // One change of zone dealt several games, and only the first has its id.
		dealtAt = g.StartedAt
	}
	taken := int64(g.LastStep.Time().Sub(dealtAt) / time.Second)
	return Seconds(min(max(taken, 0), int64(LongestTime))), true
}

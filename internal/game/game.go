package game

import (
	"slices"
	"time"

	"clocksbot/internal/reason"
	"clocksbot/solver"
)

const (
	// MaxSteps is the number of steps after which a game ends unsolved.
	MaxSteps = 250
	// TurnPause is how long a co-op player must wait before acting twice in a row.
	TurnPause = 3 * time.Second
	// idleTakeover is how long a co-op game must be idle before any player may restart it or give up.
	idleTakeover = 10 * time.Minute
)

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
	Crossed  reason.KeySet // the player's own notes, which are not steps
	ActedAt  time.Time
	LastStep ID   // the interaction that made or repeated the last step
	Unshown  bool // the reply to that step is known to have been lost
	// Ended is set once the game's [Ending] is stored, so that a clock which is set back cannot reopen the game.
	Ended bool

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
	move, isPress := act.Action.Move()
	switch {
	case shared && act.Seen != state.Board:
		return g, ErrOutdated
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
	case shared && act.Action != GiveUp && g.mustWait(act):
		return g, Refuse("refuse.too_soon")
	case isPress && kind.Series && act.Seen != g.Seen():
		return g, nil // The press was meant for an earlier board of the sprint, which is already solved.
	case isPress && kind.Penalty > 0 && !g.isCloser(state.Board, move):
		act.Action, g.Deadline = Miss, g.Deadline.Add(-kind.Penalty)
	}
	g.Crossed = g.crossedAfter(act.Action)
	g.Log += Log(act.Action)
	g.ActedAt, g.LastStep, g.Unshown = act.At, act.ID, false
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
	inCharge := act.By.ID == g.Owner || act.Moderator || act.At.Sub(g.ActedAt) >= idleTakeover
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

func (g Game) mustWait(act Act) bool {
	other := func(p Person) bool { return p.ID != act.By.ID }
	return slices.ContainsFunc(g.Authors, other) &&
		!other(g.Authors[len(g.Authors)-1]) &&
		act.At.Sub(g.ActedAt).Abs() < TurnPause
}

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

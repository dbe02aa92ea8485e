package game

import (
	"slices"
	"time"

	"clocksbot/solver"
)

const (
	// MaxSteps ends a game unsolved.
	MaxSteps = 250
	// TurnPause is how long a co-op player waits before acting twice running.
	TurnPause = 3 * time.Second
	// idleTakeover is how long a co-op game rests before anyone is in charge of it.
	idleTakeover = 10 * time.Minute
)

// A Mode is a kind of game. The values are stored.
type Mode string

// The modes.
const (
	Practice Mode = "practice"
	Daily    Mode = "daily"   // the one ranked attempt at a puzzle
	Archive  Mode = "archive" // a past puzzle, unranked
	Coop     Mode = "coop"
	Racing   Mode = "race" // one racer's copy
	Lesson   Mode = "lesson"
)

// An Origin says by whom, where and when a game or race is begun.
type Origin struct {
	ID        ID
	Owner     UserID // in a group game, the starter
	Guild     GuildID
	Channel   ChannelID // where a private game was last played
	Locale    string    // the language of a public message, fixed so that it does not follow each presser
	StartedAt time.Time
}

// A Game is a starting board and a log of steps. All else derives from those.
type Game struct {
	Origin
	Mode       Mode
	Start      solver.Board
	Difficulty Difficulty // empty unless the board was dealt
	Puzzle     Puzzle     // for Daily and Archive
	Lesson     int        // for Lesson, from 1
	Race       ID         // for Racing
	First      bool       // the owner had no game before

	// Deadline is when a Daily stops counting and a Racing game stops altogether.
	Deadline time.Time

	Log     Log
	Authors []Person // for Coop, who made each step of the log
	ActedAt time.Time
}

// New returns a game on which nobody has acted yet.
func New(origin Origin, mode Mode, start solver.Board) Game {
	return Game{Origin: origin, Mode: mode, Start: start, ActedAt: origin.StartedAt}
}

// An Act is one player's attempt at an action.
type Act struct {
	Action    Action
	By        Person
	Moderator bool
	Seen      solver.Board // in co-op, the position they were looking at
	At        time.Time
}

// Apply returns the game after the act. An act that is allowed but changes
// nothing, such as a repeated hint, adds no step.
func (g Game) Apply(act Act) (Game, error) {
	if err := g.Admits(act); err != nil {
		return g, err
	}
	state := g.State()
	switch {
	case g.Mode == Coop && act.Seen != state.Board:
		return g, ErrOutdated
	case act.Action == Undo && !state.canUndo:
		return g, ErrNothingToUndo
	case act.Action == Restart && !state.canUndo, act.Action == Hint && state.Hinted:
		return g, nil
	case g.Mode == Coop && act.Action != GiveUp && g.mustWait(act):
		return g, ErrTooSoon
	}
	g.Log += Log(act.Action)
	g.ActedAt = act.At
	if g.Mode == Coop {
		g.Authors = append(slices.Clip(g.Authors), act.By)
	}
	return g, nil
}

// Admits checks that the game is still on and that the player has the right to
// the action, whatever the position.
func (g Game) Admits(act Act) error {
	drastic := act.Action == Restart || act.Action == GiveUp
	inCharge := act.By.ID == g.Owner || act.Moderator || act.At.Sub(g.ActedAt) >= idleTakeover
	switch {
	case !g.IsOpenTo(act.By.ID):
		return ErrNotYours
	case g.Status(act.At) != Playing:
		return ErrOver
	case drastic && !inCharge:
		return ErrNotInCharge
	}
	return nil
}

// IsOpenTo reports whether the player may see and press this game.
func (g Game) IsOpenTo(player UserID) bool { return g.Mode == Coop || player == g.Owner }

func (g Game) mustWait(act Act) bool {
	other := func(p Person) bool { return p.ID != act.By.ID }
	return slices.ContainsFunc(g.Authors, other) &&
		!other(g.Authors[len(g.Authors)-1]) &&
		act.At.Sub(g.ActedAt) < TurnPause
}

// Status is the status of the log, or OutOfTime for a race that closed first.
func (g Game) Status(now time.Time) Status {
	status := g.State().Status
	if status == Playing && g.Mode == Racing && !now.Before(g.Deadline) {
		return OutOfTime
	}
	return status
}

// Counts reports whether the game is a daily that ended in time, or still can.
func (g Game) Counts(now time.Time) bool {
	if g.Mode != Daily {
		return false
	}
	if g.State().Status != Playing {
		now = g.ActedAt
	}
	return now.Before(g.Deadline)
}

// Result returns the ranked result of a daily that has ended in time.
func (g Game) Result() (Result, bool) {
	state := g.State()
	result := Result{Puzzle: g.Puzzle, Par: g.Start.Par(), Score: state.Score, Solved: state.Status == Solved}
	return result, state.Status != Playing && g.Counts(g.ActedAt)
}

// IsSpoiledBy reports whether solving b gives the game away.
func (g Game) IsSpoiledBy(b solver.Board) bool {
	return b != solver.Solved && (b == g.Start || b == g.State().Board)
}

// A Credit is one player's part in a co-op game.
type Credit struct {
	Person
	Helpful, Wasted int
}

// Credits lists everyone who acted in a co-op game, the most helpful first.
func (g Game) Credits() []Credit {
	var credits []Credit
	marks := g.Marks()
	for i, author := range g.Authors[:min(len(marks), len(g.Authors))] {
		at := slices.IndexFunc(credits, func(c Credit) bool { return c.ID == author.ID })
		if at < 0 {
			at, credits = len(credits), append(credits, Credit{Person: author})
		}
		if marks[i] == MarkCloser {
			credits[at].Helpful++
		}
		if marks[i] == MarkWasted {
			credits[at].Wasted++
		}
	}
	slices.SortStableFunc(credits, func(a, b Credit) int { return b.Helpful - a.Helpful })
	return credits
}

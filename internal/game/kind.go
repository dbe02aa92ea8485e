package game

import (
	"slices"
	"time"
)

// A Mode names a kind of game. The values are stored.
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

// A Kind says how the games of one mode differ from practice, which is the zero
// Kind: private, untimed, unguarded, and deleted once it has been idle for long.
type Kind struct {
	Mode Mode

	// Shared games are public. Anyone may act, each step keeps its author, and
	// the game stays when its starter deletes their data.
	Shared bool

	// TimeLimit sets the deadline of a new game. Without one, whoever begins the game may set it.
	TimeLimit time.Duration
	// EndsAtDeadline ends the game as [OutOfTime]. Otherwise it only stops counting then.
	EndsAtDeadline bool

	// Ranked games give a [Result] if they end before their deadline.
	Ranked bool

	// Guard, if set, is the refusal that the owner gets for bringing the board to
	// the solver while the game is open. It needs a line in the list of refusals.
	Guard error

	// Keeps, if set, reports whether a game is kept however long it is idle. It is
	// asked when the game begins, and again when it ends.
	Keeps func(Game) bool
}

var kinds []Kind

func init() {
	kinds = []Kind{
		{Mode: Practice},
		{Mode: Daily, Ranked: true, Guard: ErrSpoilsDaily, Keeps: gaveResult},
		{Mode: Archive},
		{Mode: Coop, Shared: true},
		{Mode: Racing, EndsAtDeadline: true, Guard: ErrSpoilsRace},
		{Mode: Lesson},
	}
}

// Kinds lists every kind of game.
func Kinds() []Kind { return slices.Clone(kinds) }

// Register adds a kind from outside this package. Only an init function may call it.
func Register(kind Kind) { kinds = append(kinds, kind) }

// Kind returns the kind that the game's mode names.
func (g Game) Kind() Kind {
	for _, kind := range kinds {
		if kind.Mode == g.Mode {
			return kind
		}
	}
	return Kind{Mode: g.Mode}
}

// IsKept reports whether retention spares the game.
func (g Game) IsKept() bool {
	keeps := g.Kind().Keeps
	return keeps != nil && keeps(g)
}

func gaveResult(g Game) bool {
	_, ranked := g.Result()
	return ranked
}

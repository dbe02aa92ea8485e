package game

import (
	"slices"
	"time"
)

// A Mode names a kind of game. The values are stored.
type Mode string

// The modes.
const (
	Practice   Mode = "practice"
	Daily      Mode = "daily"   // the one ranked attempt at a puzzle
	Archive    Mode = "archive" // a past puzzle, unranked
	Coop       Mode = "coop"
	Racing     Mode = "race"      // one racer's copy
	Challenged Mode = "challenge" // one player's copy
	Lesson     Mode = "lesson"
	WildDaily  Mode = "wild_daily"
	Ladder     Mode = "ladder"
	Sprint     Mode = "sprint"
)

// A Kind says how the games of one mode differ from practice. Practice is the zero Kind: it is private, has
// no time limit, may be given to the solver, and is deleted after a long idle time.
type Kind struct {
	Mode Mode

	// Shared games are public. Anyone may act, each step records its author, and the game stays when its owner deletes their data.
	Shared bool

	// TimeLimit sets the deadline of a new game. Without one, whoever begins the game may set it.
	TimeLimit time.Duration
	// EndsAtDeadline ends the game as [OutOfTime]. Otherwise it only stops counting then.
	EndsAtDeadline bool

	// TimedByPresses measures time between the interactions' own timestamps. A press
	// made in time then counts however late it is handled, even after the clock has ended the game.
	TimedByPresses bool
	// Penalty, if set, is the time that a wrong press costs. The press itself is then
	// not made, and the game has no Hint, Undo or Restart.
	Penalty time.Duration

	// Series games are a run of boards on one keypad. Solving one brings the next,
	// and the result is the number solved.
	Series bool

	// Browsed games are often opened only to be read, so resume passes over one that has no step.
	Browsed bool

	// Rated games move their player's rating as soon as they have a [Verdict].
	Rated bool
	// Ranked games give a [Result] if they end before their deadline.
	Ranked bool

	// Guard, if set, is the error that the owner gets if they ask the solver about the board while
	// the game is open.
	Guard error

	// Keeps, if set, reports whether a game is kept however long it is idle. It is
	// asked when the game begins, and again at its verdict and its end.
	Keeps func(Game) bool
}

var kinds []Kind

func init() {
	kinds = []Kind{
		{Mode: Practice},
		{Mode: Daily, Ranked: true, Guard: Refuse("refuse.spoils_daily"), Keeps: gaveResult},
		{Mode: Archive},
		{Mode: Coop, Shared: true},
		{Mode: Racing, EndsAtDeadline: true, Guard: Refuse("refuse.spoils_race")},
		{Mode: Challenged, TimeLimit: challengeTime, EndsAtDeadline: true, Guard: Refuse("refuse.spoils_challenge")},
		{Mode: Lesson, Browsed: true},
		{Mode: WildDaily, Ranked: true, Guard: Refuse("refuse.spoils_daily"), Keeps: gaveResult},
		{Mode: Ladder, Rated: true, Guard: Refuse("refuse.spoils_ladder"), Keeps: awaitsVerdict},
		{Mode: Sprint, TimeLimit: sprintTime, EndsAtDeadline: true, TimedByPresses: true, Penalty: SprintPenalty, Series: true, Guard: Refuse("refuse.spoils_sprint")},
	}
}

// Kinds lists every kind of game.
func Kinds() []Kind { return slices.Clone(kinds) }

// Kind returns the kind that the game's mode names.
func (g Game) Kind() Kind {
	for _, kind := range kinds {
		if kind.Mode == g.Mode {
			return kind
		}
	}
	return Kind{Mode: g.Mode}
}

// IsKept reports whether the game is kept when old games are deleted.
func (g Game) IsKept() bool {
	keeps := g.Kind().Keeps
	return keeps != nil && keeps(g)
}

// gaveResult reports whether the game is a ranked one that ended in time.
func gaveResult(g Game) bool { return g.State().Status != Playing && g.Counts(g.ActedAt) }

// DailyMode returns the mode of the variant's ranked daily.
func (v Variant) DailyMode() Mode {
	if v == Wild {
		return WildDaily
	}
	return Daily
}

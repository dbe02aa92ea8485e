package game

import (
	"time"

	"clocksbot/internal/typed"
	"clocksbot/internal/zone"
	"clocksbot/solver"
)

// The bot no longer uses these methods. They stay because a released version let other programs call them.

// Named returns the puzzle that the player typed, which is today's if they typed nothing.
//
// Deprecated: Use [PuzzleNamed].
func (p Player) Named(text string, now time.Time) (Puzzle, error) {
	name, err := typed.ReadPuzzle(text)
	if err != nil {
		return 0, err
	}
	return PuzzleNamed(name, p.Today(now))
}

// Ask is [Player.AskFor] for text that has not been read yet.
//
// Deprecated: Use [Player.AskFor].
func (p Player) Ask(text string, fallback zone.Zone, origin Origin) (Player, []Game, error) {
	name, err := typed.ReadPuzzle(text)
	if err != nil {
		return p, nil, err
	}
	return p.AskFor(name, fallback, origin)
}

// IsSprint reports whether the game is a run of boards.
//
// Deprecated: Use [Kind.Series].
func (g Game) IsSprint() bool { return g.Kind().Series }

// IsSpoiledBy reports whether solving b on the classic keypad gives the game away.
//
// Deprecated: Use [Game.IsSpoiledByDeal].
func (g Game) IsSpoiledBy(b solver.Board) bool { return g.IsSpoiledByDeal(Deal{Board: b}) }

// End ends joining for somebody who is not a moderator.
//
// Deprecated: Use [Race.EndAs].
func (r Race) End(by UserID, now time.Time) (Race, error) { return r.EndAs(by, false, now) }

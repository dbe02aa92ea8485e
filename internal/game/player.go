package game

import (
	"slices"
	"time"
)

// A Player is somebody's settings, and their standing in the daily puzzle of one variant.
type Player struct {
	ID       UserID
	Zone     Zone
	Unlisted bool
	TextLook bool // they chose text in place of pictures

	Variant Variant // the daily puzzle that the fields below describe
	First   Puzzle  // the earliest that they have a result for, or zero
	Opened  Puzzle  // the latest ranked puzzle they opened
	Floor   Puzzle  // the earliest day that can be their today, so that a change of zone cannot reopen a missed or practised puzzle

	// Pending is their earliest daily that is unfinished and still counts, or zero.
	Pending Puzzle
	Summary Summary
}

// Today returns the player's current puzzle.
func (p Player) Today(now time.Time) Puzzle {
	return max(PuzzleAt(now, p.Zone), p.Opened, p.Floor)
}

// NextPuzzleAt returns when the player's next day begins.
func (p Player) NextPuzzleAt(now time.Time) time.Time { return (p.Today(now) + 1).Begins(p.Zone) }

// Deadline returns when a ranked game stops counting: the end of the day after its own.
func (p Player) Deadline(puzzle Puzzle) time.Time { return (puzzle + 2).Begins(p.Zone) }

// horizon returns the first day that does not count as missed yet, because it can still be played or finished.
func (p Player) horizon(now time.Time) Puzzle {
	if p.Pending > p.Summary.Through {
		return min(p.Pending, p.Today(now))
	}
	return p.Today(now)
}

// Standing returns the player's summary as of now, with the days that they have missed since their last result.
func (p Player) Standing(now time.Time) Summary { return p.Summary.lapse(p.horizon(now)) }

// OpenToday returns the player with today's puzzle opened, and its game if it is new.
func (p Player) OpenToday(origin Origin) (Player, []Game) {
	return p.open(p.Today(origin.StartedAt), origin)
}

func (p Player) open(puzzle Puzzle, origin Origin) (Player, []Game) {
	if puzzle <= p.Opened {
		return p, nil
	}
	p.Opened = puzzle
	g := p.Variant.Daily(puzzle).Begin(origin, p.Variant.DailyMode())
	g.Puzzle, g.Deadline = puzzle, p.Deadline(puzzle)
	return p, []Game{g}
}

// MoveTo returns the player in zone z, and a game for each unplayed puzzle that
// the move would skip. Zones are at most 26 hours apart, so there are at most two.
// A variant that they have never played has nothing to skip.
func (p Player) MoveTo(z Zone, origin Origin) (Player, []Game) {
	moved := p
	moved.Zone = z
	if !p.Zone.IsSet() || p.Variant != Classic && p.Opened == 0 {
		return moved, nil
	}
	today := p.Today(origin.StartedAt)
	if p.Opened > 0 && today > p.Opened+1 {
		moved.Floor = today // Otherwise moving west would let them play a day that they missed.
	}
	var skipped []Game
	for puzzle := today; puzzle < moved.Today(origin.StartedAt); puzzle++ {
		next := origin
		next.ID = origin.ID.nth(2*slices.Index(DailyVariants(), p.Variant) + len(skipped))
		var games []Game
		p, games = p.open(puzzle, next)
		skipped = append(skipped, games...)
	}
	moved.Opened = p.Opened
	return moved, skipped
}

// WithUnfinished returns the player with Pending worked out from their unfinished dailies.
func (p Player) WithUnfinished(dailies []Game, now time.Time) Player {
	p.Pending = 0
	for _, g := range dailies {
		if g.Counts(now) && (p.Pending == 0 || g.Puzzle < p.Pending) {
			p.Pending = g.Puzzle
		}
	}
	return p
}

// Extend moves an unfinished daily's deadline to that of the player's zone, if the game still
// counts and the new deadline is later. It reports whether it did.
func (p Player) Extend(g Game, now time.Time) (Game, bool) {
	deadline := p.Deadline(g.Puzzle)
	if !g.Counts(now) || !deadline.After(g.Deadline) {
		return g, false
	}
	g.Deadline = deadline
	return g, true
}

// AskFor records that the player asked for a puzzle. It returns the puzzle's game too, if that is today's and
// has not been opened before. A player with no zone takes the fallback, or else UTC.
func (p Player) AskFor(name PuzzleName, fallback Zone, origin Origin) (Player, []Game, error) {
	if !p.Zone.IsSet() {
		p.Zone = fallback.OrUTC()
	}
	puzzle, err := PuzzleNamed(name, p.Today(origin.StartedAt))
	switch {
	case err != nil:
		return p, nil, err
	case puzzle < p.Today(origin.StartedAt):
		p.Floor = max(p.Floor, puzzle+1) // They have now seen it, so no change of zone may make it their ranked puzzle.
		return p, nil, nil
	}
	p, games := p.OpenToday(origin)
	return p, games, nil
}

package game

import (
	"time"

	"clocksbot/internal/zone"
)

// A Player is somebody's settings and their standing in the daily puzzle.
type Player struct {
	ID       UserID
	Zone     zone.Zone
	Unlisted bool

	Opened Puzzle // the latest ranked puzzle they opened
	Floor  Puzzle // their day is never earlier, so what they missed or practised stays past

	// Pending is their earliest daily that is unfinished and still counts, or zero.
	Pending Puzzle
	Summary Summary
}

// Today returns the player's current puzzle.
func (p Player) Today(now time.Time) Puzzle {
	return max(PuzzleAt(now, p.Zone), p.Opened, p.Floor)
}

// NextPuzzleAt returns when the player's day turns.
func (p Player) NextPuzzleAt(now time.Time) time.Time { return (p.Today(now) + 1).begins(p.Zone) }

// Deadline returns when a ranked game stops counting: the end of the day after its own.
func (p Player) Deadline(puzzle Puzzle) time.Time { return (puzzle + 2).begins(p.Zone) }

// horizon is the first day that cannot be called missed yet.
func (p Player) horizon(now time.Time) Puzzle {
	if p.Pending > p.Summary.Through {
		return min(p.Pending, p.Today(now))
	}
	return p.Today(now)
}

// Standing returns the summary with the days missed since then applied.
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
	g := New(origin, Daily, puzzle.Board())
	g.Puzzle, g.Deadline = puzzle, p.Deadline(puzzle)
	return p, []Game{g}
}

// Practise returns the player having seen a past puzzle, which no change of zone
// can then make their ranked one.
func (p Player) Practise(puzzle Puzzle) Player {
	p.Floor = max(p.Floor, puzzle+1)
	return p
}

// MoveTo returns the player in zone z, and a game for each unplayed puzzle that
// the move would skip. Zones are at most 26 hours apart, so there are at most two.
func (p Player) MoveTo(z zone.Zone, origin Origin) (Player, []Game) {
	moved := p
	moved.Zone = z
	if !p.Zone.IsSet() {
		return moved, nil
	}
	today := p.Today(origin.StartedAt)
	if p.Opened > 0 && today > p.Opened+1 {
		moved.Floor = today // Going back would revive a missed day.
	}
	var skipped []Game
	for puzzle := today; puzzle < moved.Today(origin.StartedAt); puzzle++ {
		var games []Game
		if p, games = p.open(puzzle, origin); len(games) > 0 {
			skipped = append(skipped, games...)
			origin.ID = -origin.ID // The second game needs an id that no interaction has.
		}
	}
	moved.Opened = p.Opened
	return moved, skipped
}

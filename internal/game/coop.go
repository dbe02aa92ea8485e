package game

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	// TurnPause is how long a player in a group must wait before pressing twice in a row.
	TurnPause = 15 * time.Second
	// IdleTakeover is how long a co-op game must be idle before any player may restart it or give up.
	IdleTakeover = 10 * time.Minute
	// doubleTap is how long after Next board a tap on Hint, which has taken its place, is taken for a slip.
	doubleTap = 2 * time.Second
	maxSaves  = 3
)

// A Run is a series of co-op boards that a group solves in a row. Each board is a game of its own.
type Run struct {
	From   Difficulty // of its first two boards; empty if the game is no part of a run
	Length int        // the boards that have counted
	Saves  int
	Over   bool
}

// NewRun returns a run that has not begun.
func NewRun(from Difficulty) Run { return Run{From: from, Saves: maxSaves} }

// IsOn reports whether there is a run, and it has not ended.
func (r Run) IsOn() bool { return r.From != "" && !r.Over }

func (r Run) difficulty() Difficulty {
	all := Difficulties()
	return all[min(slices.Index(all, r.From)+r.Length/2, len(all)-1)]
}

// RunNow returns the game's run after all of its steps.
func (g Game) RunNow() Run {
	r := g.Run
	if !r.IsOn() {
		return r
	}
	for _, mark := range g.Marks() {
		costs := mark == MarkHint || mark == MarkWasted
		if mark == MarkRestart || costs && r.Saves == 0 {
			r.Over = true
		} else if costs {
			r.Saves--
		}
	}
	switch status := g.State().Status; {
	case status == Playing || r.Over:
	case status != Solved:
		r.Over = true
	case g.CountsForRun():
		r.Length++
		if r.Saves == g.Run.Saves {
			r.Saves = min(r.Saves+1, maxSaves)
		}
	}
	return r
}

// CountsForRun reports whether at least two people have made right presses on this board.
func (g Game) CountsForRun() bool {
	return g.severalMade(func(step int) bool { return g.MarkAt(step) == MarkCloser })
}

// severalMade reports whether at least two people made the steps that match.
// Those who have deleted their data are left out, or one player could pass for two.
func (g Game) severalMade(matches func(step int) bool) bool {
	var first UserID
	for step, author := range g.Authors {
		if author.ID == 0 || author.ID == first || !matches(step) {
			continue
		}
		if first != 0 {
			return true
		}
		first = author.ID
	}
	return false
}

// TakesTurns reports whether two people have pressed, on this board or on one before it.
func (g Game) TakesTurns() bool {
	return g.Grouped || g.severalMade(func(step int) bool { return strings.IndexByte(keyActions, g.Log[step]) >= 0 })
}

// Waiting returns the player who may not press yet, because they made the last press.
func (g Game) Waiting(now time.Time) (Person, bool) {
	last := strings.LastIndexAny(string(g.Log), keyActions)
	if last < 0 || !g.TakesTurns() || now.Sub(g.PressedAt).Abs() >= TurnPause {
		return Person{}, false
	}
	return g.Authors[last], true
}

// admitsInGroup checks the rules that only a shared game has.
func (g Game) admitsInGroup(act Act) error {
	_, isPress := act.Action.Move()
	waiting, _ := g.Waiting(act.At)
	presses := g.standingPresses()
	switch {
	case act.Seen != g.State().Board:
		return ErrOutdated
	case act.Action == Hint && g.ID < 0 && g.Log == "" && act.At.Sub(g.StartedAt).Abs() < doubleTap:
		return ErrOutdated
	case isPress && waiting.ID == act.By.ID:
		return Refuse("refuse.too_soon")
	case act.Action == Undo && len(presses) > 0 && g.MarkAt(presses[0]) == MarkCloser:
		return Refuse("refuse.right_press")
	}
	return nil
}

// NextID returns the id of the board that follows a co-op game, so that several presses deal only one.
func (g Game) NextID() ID { return g.ID.nth(1) }

// NextBoard deals the board that follows a co-op game. It goes on with the run or begins one, unless the keys were typed.
func (g Game) NextBoard(intN func(int) int, now time.Time) (Game, error) {
	if !g.Kind().Shared || g.Status(now) == Playing {
		return g, Refuse("refuse.not_over")
	}
	run := g.RunNow()
	if !run.IsOn() {
		run = NewRun(cmp.Or(run.From, g.Difficulty, Easy))
	}
	origin := g.Origin
	origin.ID, origin.StartedAt = g.NextID(), now
	var next Game
	if typedKeys := g.Variant == Classic && !g.Keypad.IsClassic(); typedKeys {
		next = run.From.DealOn(g.Keypad, intN, now).Begin(origin, Coop)
	} else {
		next = g.Variant.Deal(run.difficulty(), intN, now).Begin(origin, Coop)
		next.Run, next.Difficulty = run, run.difficulty()
	}
	next.PostedBy, next.Grouped = g.PostedBy, g.TakesTurns()
	return next, nil
}

// A Record is the longest run of a server or a group DM in one variant.
type Record struct {
	Variant Variant
	Length  int
	Game    ID // the board that set it
}

// CanAsk reports whether the player may ask the channel for help with the game.
func (g Game) CanAsk(now time.Time) bool {
	return (g.Mode == Practice || g.Mode == Archive) && g.Status(now) == Playing && !g.spoilsDaily(now)
}

// Ask returns a co-op game that starts where this one stands.
func (g Game) Ask(origin Origin) Game {
	asked := g.Position().Begin(origin, Coop)
	asked.Crossed, asked.Asked = g.Crossed, true
	return asked
}

// Position returns the game's keys and its present board.
func (g Game) Position() Deal {
	return Deal{Variant: g.Variant, Keypad: g.Keypad, Board: g.State().Board}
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

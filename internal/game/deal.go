package game

import (
	"cmp"
	"math"
	"slices"
	"time"

	"clocksbot/solver"
)

// A Difficulty names a class of boards. The values are stored, and are the
// choices of the difficulty option.
type Difficulty string

// The difficulties.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
	Expert Difficulty = "expert"
)

// Difficulties lists them from the easiest.
func Difficulties() []Difficulty { return []Difficulty{Easy, Medium, Hard, Expert} }

var difficultyClasses = map[Difficulty]solver.Class{
	Easy:   {MinPar: 3, MaxPar: 4},
	Medium: {MinPar: 5, MaxPar: 6},
	Hard:   {MinPar: 6, MaxPar: 8, MinLaps: 1, MaxLaps: 2},
	Expert: {MinPar: 10, MaxPar: 27, MaxLaps: anyLaps},
}

// NewArchive returns an unranked game of a past puzzle.
func (v Variant) NewArchive(origin Origin, puzzle Puzzle) Game {
	g := v.Daily(puzzle).Begin(origin, Archive)
	g.Puzzle = puzzle
	return g
}

// Harder returns the next difficulty, and false if there is none.
func (d Difficulty) Harder() (Difficulty, bool) {
	all := Difficulties()
	next := slices.Index(all, d) + 1
	return all[min(next, len(all)-1)], 0 < next && next < len(all)
}

// A Variant says where a game's keypad comes from. The values are stored. A game
// on a keypad that was typed counts as Classic.
type Variant string

// The variants.
const (
	Classic Variant = ""
	Wild    Variant = "wild"   // nine random keys, whose solution can be worked out by clues
	Tangle  Variant = "tangle" // nine such keys and three more
	// Both is no game's variant. In a ranking, it stands for the two daily puzzles added together.
	Both Variant = "both"
)

// Variants lists those that a game can have.
func Variants() []Variant { return []Variant{Classic, Wild, Tangle} }

// DailyVariants lists those that have a daily puzzle and a sprint.
func DailyVariants() []Variant { return []Variant{Classic, Wild} }

// Name returns the variant's choice in the variant option.
func (v Variant) Name() string { return cmp.Or(string(v), "classic") }

// VariantNamed is the inverse of [Variant.Name].
func VariantNamed(name string) Variant {
	if name == Classic.Name() {
		return Classic
	}
	return Variant(name)
}

// A Deal is a board, and the keypad to solve it on.
type Deal struct {
	Variant Variant
	Keypad  solver.Keypad
	Board   solver.Board
}

// Begin returns a new game of the deal.
func (d Deal) Begin(origin Origin, mode Mode) Game {
	g := New(origin, mode, d.Board)
	g.Variant, g.Keypad = d.Variant, d.Keypad
	return g
}

const (
	anyLaps   = math.MaxInt
	spareKeys = 3
)

func wild(minPar, maxPar, maxLaps, clues int) solver.Recipe {
	return solver.Recipe{Class: solver.Class{MinPar: minPar, MaxPar: maxPar, MaxLaps: maxLaps}, Clues: clues}
}

func tangle(minPar, maxPar, minLaps, maxLaps int) solver.Recipe {
	return solver.Recipe{Class: solver.Class{MinPar: minPar, MaxPar: maxPar, MinLaps: minLaps, MaxLaps: maxLaps}, Clues: 2, Spares: spareKeys}
}

var recipes = map[Variant]map[Difficulty]solver.Recipe{
	Wild:   {Easy: wild(3, 4, 0, 2), Medium: wild(5, 6, 0, 2), Hard: wild(7, 9, anyLaps, 2), Expert: wild(8, 12, anyLaps, 3)},
	Tangle: {Easy: tangle(3, 4, 0, 0), Medium: tangle(5, 6, 0, 0), Hard: tangle(6, 7, 1, 2), Expert: tangle(8, 10, 0, anyLaps)},
}

// Deal picks a keypad and a board at random, but never a board that is a daily puzzle somewhere now.
func (v Variant) Deal(d Difficulty, intN func(int) int, now time.Time) Deal {
	if v == Classic {
		board, _ := difficultyClasses[d].Deal(intN, currentBoards(now)...) // Each class has hundreds of boards.
		return Deal{Board: board}
	}
	keypad, board := recipes[v][d].Deal(intN)
	return Deal{Variant: v, Keypad: keypad, Board: board}
}

// DealOn picks a board for a keypad that was typed: of the difficulty's par, or
// if the keypad has none, of any.
func (d Difficulty) DealOn(keypad solver.Keypad, intN func(int) int, now time.Time) Deal {
	if keypad.IsClassic() {
		return Classic.Deal(d, intN, now)
	}
	class := recipes[Wild][d].Class
	class.MaxLaps = anyLaps
	board, err := keypad.Deal(class, intN)
	if err != nil {
		class.MinPar = 1
		board, _ = keypad.Deal(class, intN) // Every keypad has a board of par 1.
	}
	return Deal{Keypad: keypad, Board: board}
}

// Daily returns the deal of a daily puzzle. Wild's takes a moment the first time.
func (v Variant) Daily(p Puzzle) Deal {
	if v == Classic {
		return Deal{Board: p.Board()}
	}
	keypad, board := p.wild()
	return Deal{Variant: v, Keypad: keypad, Board: board}
}

// Par returns the length of the deal's shortest solution.
func (d Deal) Par() int { return d.Keypad.Par(d.Board) }

// CurrentDeals returns the deals that are today's puzzle in some zone.
func CurrentDeals(now time.Time) (deals []Deal) {
	for _, puzzle := range currentPuzzles(now) {
		for _, v := range DailyVariants() {
			deals = append(deals, v.Daily(puzzle))
		}
	}
	return deals
}

// PrepareDailies deals the current puzzles ahead, so that a rule which opens one only looks it up.
func PrepareDailies(now time.Time) { CurrentDeals(now) }

// IsSpoiledBy reports whether solving the other deal could give this one away.
//
// Everyone knows the classic keys, so only the same board counts there. Wild and Tangle keys count on every
// board, because the answer for one board leads to the answer for another. The result never depends on
// which keys the solution needs, or a refusal would itself be a clue.
func (d Deal) IsSpoiledBy(other Deal) bool {
	shared := sharedKeys(d.Keypad, other.Keypad)
	sameBoard := d.Board == other.Board && d.Board != solver.Solved
	switch {
	case d.Keypad.IsClassic():
		return sameBoard && shared > 0
	case other.Keypad.IsClassic(): // The classic keypad may share a few keys by chance, which gives nothing away.
		return shared == d.Keypad.Len()
	}
	return sameBoard && shared > 0 || shared == other.Keypad.Len() || 2*shared > d.Keypad.Len()
}

// sharedKeys counts the keys that both keypads have, in any order.
func sharedKeys(a, b solver.Keypad) (shared int) {
	for i := range a.Len() {
		for j := range b.Len() {
			if a.Key(solver.Move(i+1)) == b.Key(solver.Move(j+1)) {
				shared++
			}
		}
	}
	return shared
}

// IsSpoiledBy reports whether solving the deal could give the game away, from its start or
// from where it stands. A rated board has nothing left to give away once it is won or lost.
func (g Game) IsSpoiledBy(d Deal) bool {
	spoils := func(b solver.Board) bool { return Deal{Keypad: g.Keypad, Board: b}.IsSpoiledBy(d) }
	return (spoils(g.presentStart()) || spoils(g.State().Board)) && (!g.Kind().Rated || awaitsVerdict(g))
}

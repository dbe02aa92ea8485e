package interaction

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// A Click is what a button's id says, as "move:GAME:5:SEEN". Each verb uses some of the fields.
type Click struct {
	Verb       Verb
	Target     game.ID // a game or a race
	Move       solver.Move
	Seen       solver.Board // as game.Game.Seen gives it
	Difficulty game.Difficulty
	Lesson     int
	Variant    game.Variant
	Previous   bool // the leaderboard of the period before
	Rounds     int
	Puzzle     game.Puzzle
	View       game.View
	Page       int
	Asker      game.UserID // whose leaderboard it is
	NextStep   int         // as in [game.Act]
	PostedBy   game.ID     // as in [game.Game]
	Query      game.Query
	Method     game.Method
}

// A part is what stands between two colons of an id.
type part uint8

const (
	partTarget part = iota
	partMove
	partSeen
	partDifficulty
	partLesson
	partView
	partPage
	partAsker
	partPuzzle
	partRounds
	partBoard
	partKeys
	partNotation
	partWants
	partMethod
	partMoves
	partMoveCount
	partEnd
	partAscending

	// These are optional: at the end of an id, they are left out when they are empty.
	partVariant
	partDailies // a leaderboard's variant
	partPrevious
	partNextStep
	partPostedBy
)

// ID returns the id for a button.
func (c Click) ID() string {
	numbers := [...]int64{
		partTarget: int64(c.Target), partMove: int64(c.Move), partSeen: int64(c.Seen),
		partLesson: int64(c.Lesson), partPage: int64(c.Page), partAsker: int64(c.Asker), partPuzzle: int64(c.Puzzle),
		partRounds: int64(c.Rounds), partNextStep: int64(c.NextStep), partPostedBy: int64(c.PostedBy),
		partBoard: int64(c.Query.Board), partNotation: int64(c.Query.Notation), partWants: int64(c.Query.Wants), partMethod: int64(c.Method),
		partMoveCount: int64(c.Query.Attempt.Count), partEnd: int64(c.Query.Attempt.End),
	}
	id := append(make([]byte, 0, 64), c.Verb...)
	for _, part := range layouts[c.Verb] {
		switch id = append(id, ':'); part {
		case partDifficulty:
			id = append(id, c.Difficulty...)
		case partView:
			id = append(id, c.View...)
		case partVariant, partDailies:
			id = append(id, c.Variant...)
		case partPrevious:
			if c.Previous {
				id = append(id, previous...)
			}
		case partKeys:
			id = append(id, packKeys(c.Query.Keypad)...)
		case partMoves:
			id = append(id, c.Query.Attempt.First...)
		case partAscending:
			if c.Query.Attempt.Ascending {
				id = append(id, ascending...)
			}
		case partNextStep, partPostedBy:
			if numbers[part] > 0 {
				id = strconv.AppendInt(id, numbers[part], 10)
			}
		default:
			id = strconv.AppendInt(id, numbers[part], 10)
		}
	}
	return string(bytes.TrimRight(id, ":"))
}

const (
	previous  = "previous"
	ascending = "a"
)

// ParseClick reads a button's id. It fails with [game.ErrUnknown].
func ParseClick(id string) (Click, error) {
	texts := strings.Split(id, ":")
	c := Click{Verb: Verb(texts[0])}
	layout, known := layouts[c.Verb]
	if !known || len(layout) < len(texts)-1 {
		return Click{}, game.ErrUnknown
	}
	texts = append(texts, make([]string, len(layout)+1-len(texts))...) // Only an optional part may be empty.
	for i, part := range layout {
		if !c.read(part, texts[i+1]) {
			return Click{}, game.ErrUnknown
		}
	}
	return c, nil
}

// read sets a part's field, and reports whether the text is a right value for it.
func (c *Click) read(part part, text string) bool {
	switch part {
	case partTarget:
		return readNumber(&c.Target, text, -math.MaxInt64, math.MaxInt64)
	case partMove:
		return readNumber(&c.Move, text, 1, solver.MaxKeys)
	case partSeen:
		return readNumber(&c.Seen, text, 0, solver.BoardCount-1)
	case partLesson:
		return readNumber(&c.Lesson, text, 1, int64(game.LessonCount))
	case partRounds:
		return readNumber(&c.Rounds, text, 1, game.MaxRounds)
	case partPuzzle:
		return readNumber(&c.Puzzle, text, 1, 1<<30)
	case partPage:
		return readNumber(&c.Page, text, 0, 1<<30)
	case partAsker:
		return readNumber(&c.Asker, text, 0, math.MaxInt64)
	case partBoard:
		return readNumber(&c.Query.Board, text, 0, solver.BoardCount-1)
	case partKeys:
		var err error
		c.Query.Keypad, err = unpackKeys(text)
		return err == nil
	case partNotation:
		return readNumber(&c.Query.Notation, text, int64(solver.Turns), int64(solver.Arrows))
	case partWants:
		return readNumber(&c.Query.Wants, text, 0, int64(game.WantsCheck))
	case partMethod:
		return readNumber(&c.Method, text, 0, int64(game.MethodCount-1))
	case partMoves:
		c.Query.Attempt.First = game.Log(text)
		return c.Query.Attempt.First.HasOnlyPresses()
	case partMoveCount:
		return readNumber(&c.Query.Attempt.Count, text, 0, 1<<30)
	case partEnd:
		return readNumber(&c.Query.Attempt.End, text, 0, solver.BoardCount-1)
	case partAscending:
		c.Query.Attempt.Ascending = text == ascending
		return c.Query.Attempt.Ascending || text == ""
	case partNextStep:
		return text == "" || readNumber(&c.NextStep, text, 1, game.MaxSteps+1)
	case partPostedBy:
		return text == "" || readNumber(&c.PostedBy, text, 1, math.MaxInt64)
	case partVariant:
		c.Variant = game.Variant(text)
		return slices.Contains(game.Variants(), c.Variant)
	case partDailies:
		c.Variant = game.Variant(text)
		return c.Variant == game.Both || slices.Contains(game.DailyVariants(), c.Variant)
	case partPrevious:
		c.Previous = text == previous
		return c.Previous || text == ""
	case partDifficulty:
		c.Difficulty = game.Difficulty(text)
		return slices.Contains(game.Difficulties(), c.Difficulty)
	default:
		c.View = game.View(text)
		return slices.Contains(game.Views(), c.View)
	}
}

func readNumber[T ~int | ~int64 | ~uint8 | ~uint32](value *T, text string, lowest, highest int64) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	*value = T(n)
	return err == nil && lowest <= n && n <= highest
}

// packKeys writes each key as two digits in base 32, so that twelve fit in an id beside a list of moves. The classic keys are left out.
func packKeys(keypad solver.Keypad) (packed string) {
	for m := solver.FirstMove; !keypad.IsClassic() && int(m) <= keypad.Len(); m++ {
		packed += fmt.Sprintf("%02s", strconv.FormatUint(uint64(keypad.Key(m)), 32))
	}
	return packed
}

func unpackKeys(packed string) (solver.Keypad, error) {
	if packed == "" {
		return solver.Keypad{}, nil
	}
	var letters []string
	for digits := range slices.Chunk([]byte(packed), 2) {
		key, err := strconv.ParseUint(string(digits), 32, int(solver.ClockCount))
		if err != nil {
			return solver.Keypad{}, err
		}
		letters = append(letters, solver.Key(key).String())
	}
	return solver.ParseKeypad(strings.Join(letters, " "))
}

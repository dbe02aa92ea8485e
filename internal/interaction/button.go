package interaction

import (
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

// A part is what stands between two colons of an id. Empty parts at the end of an id are left out.
type part struct {
	write func(*Click) string
	read  func(*Click, string) bool // sets the part's field, and reports whether the text is a right value for it
}

// maxCount bounds the numbers that have no limit of their own.
const maxCount = 1 << 30

var (
	partTarget     = number(func(c *Click) *game.ID { return &c.Target }, -math.MaxInt64, math.MaxInt64)
	partMove       = number(func(c *Click) *solver.Move { return &c.Move }, 1, solver.MaxKeys)
	partSeen       = number(func(c *Click) *solver.Board { return &c.Seen }, 0, solver.BoardCount-1)
	partNextStep   = optional(number(func(c *Click) *int { return &c.NextStep }, 1, game.MaxSteps+1))
	partPostedBy   = optional(number(func(c *Click) *game.ID { return &c.PostedBy }, 1, math.MaxInt64))
	partDifficulty = oneOf(func(c *Click) *game.Difficulty { return &c.Difficulty }, game.Difficulties())
	partVariant    = oneOf(func(c *Click) *game.Variant { return &c.Variant }, game.Variants())
	partLesson     = number(func(c *Click) *int { return &c.Lesson }, 1, game.LessonCount)
	partPuzzle     = number(func(c *Click) *game.Puzzle { return &c.Puzzle }, 1, maxCount)
	partRounds     = number(func(c *Click) *int { return &c.Rounds }, 1, game.MaxRounds)
	partPage       = number(func(c *Click) *int { return &c.Page }, 0, maxCount)

	// These are for leaderboards.
	partView     = oneOf(func(c *Click) *game.View { return &c.View }, game.Views())
	partAsker    = number(func(c *Click) *game.UserID { return &c.Asker }, 0, math.MaxInt64)
	partDailies  = oneOf(func(c *Click) *game.Variant { return &c.Variant }, append(game.DailyVariants(), game.Both))
	partPrevious = flag(func(c *Click) *bool { return &c.Previous }, "previous")

	// These are for the solver's answers.
	partBoard     = number(func(c *Click) *solver.Board { return &c.Query.Board }, 0, solver.BoardCount-1)
	partKeys      = part{packKeys, unpackKeys}
	partNotation  = number(func(c *Click) *solver.Notation { return &c.Query.Notation }, solver.Turns, solver.Arrows)
	partWants     = number(func(c *Click) *game.Wants { return &c.Query.Wants }, 0, game.WantsCheck)
	partMethod    = number(func(c *Click) *game.Method { return &c.Method }, 0, game.MethodCount-1)
	partMoves     = word(func(c *Click) *game.Log { return &c.Query.Attempt.First }, game.Log.HasOnlyPresses)
	partMoveCount = number(func(c *Click) *int { return &c.Query.Attempt.Count }, 0, maxCount)
	partEnd       = number(func(c *Click) *solver.Board { return &c.Query.Attempt.End }, 0, solver.BoardCount-1)
	partAscending = flag(func(c *Click) *bool { return &c.Query.Attempt.Ascending }, "a")
)

// ID returns the id for a button.
func (c Click) ID() string {
	texts := []string{string(c.Verb)}
	for _, part := range layouts[c.Verb] {
		texts = append(texts, part.write(&c))
	}
	return strings.TrimRight(strings.Join(texts, ":"), ":")
}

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
		if !part.read(&c, texts[i+1]) {
			return Click{}, game.ErrUnknown
		}
	}
	return c, nil
}

func number[T ~int | ~int64 | ~uint8 | ~uint32](field func(*Click) *T, lowest, highest T) part {
	return part{
		write: func(c *Click) string { return strconv.FormatInt(int64(*field(c)), 10) },
		read: func(c *Click, text string) bool {
			n, err := strconv.ParseInt(text, 10, 64)
			*field(c) = T(n)
			return err == nil && int64(lowest) <= n && n <= int64(highest)
		},
	}
}

// optional makes a number empty when it is zero.
func optional(number part) part {
	return part{
		write: func(c *Click) string { return strings.TrimPrefix(number.write(c), "0") },
		read:  func(c *Click, text string) bool { return text == "" || number.read(c, text) },
	}
}

func word[T ~string](field func(*Click) *T, isRight func(T) bool) part {
	return part{
		write: func(c *Click) string { return string(*field(c)) },
		read: func(c *Click, text string) bool {
			*field(c) = T(text)
			return isRight(T(text))
		},
	}
}

func oneOf[T ~string](field func(*Click) *T, values []T) part {
	return word(field, func(value T) bool { return slices.Contains(values, value) })
}

// flag is a part that is the mark if its field is true, and otherwise empty.
func flag(field func(*Click) *bool, mark string) part {
	return part{
		write: func(c *Click) string {
			if *field(c) {
				return mark
			}
			return ""
		},
		read: func(c *Click, text string) bool {
			*field(c) = text == mark
			return text == mark || text == ""
		},
	}
}

// packKeys writes each key as two digits in base 32, so that twelve fit in an id beside a list of moves. The classic keys are left out.
func packKeys(c *Click) (packed string) {
	keypad := c.Query.Keypad
	for m := solver.FirstMove; !keypad.IsClassic() && int(m) <= keypad.Len(); m++ {
		packed += fmt.Sprintf("%02s", strconv.FormatUint(uint64(keypad.Key(m)), 32))
	}
	return packed
}

func unpackKeys(c *Click, packed string) bool {
	if packed == "" {
		return true
	}
	var letters []string
	for digits := range slices.Chunk([]byte(packed), 2) {
		key, err := strconv.ParseUint(string(digits), 32, int(solver.ClockCount))
		if err != nil {
			return false
		}
		letters = append(letters, solver.Key(key).String())
	}
	keypad, err := solver.ParseKeypad(strings.Join(letters, " "))
	c.Query.Keypad = keypad
	return err == nil
}

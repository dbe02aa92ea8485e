package interaction

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"clocksbot/internal/game"
	"clocksbot/solver"
)

// A Verb is the first part of a button's id.
type Verb string

// The verbs. Buttons outlive releases, so a verb's spelling and fields never change.
const (
	VerbMove    Verb = "move"
	VerbUndo    Verb = "undo"
	VerbHint    Verb = "hint"
	VerbRestart Verb = "restart"
	VerbGiveUp  Verb = "giveup"
	VerbConfirm Verb = "confirm"
	VerbCancel  Verb = "cancel"
	VerbShow    Verb = "show"
	VerbShare   Verb = "share"

	VerbDaily Verb = "daily"
	VerbPlay  Verb = "play"
	VerbCoop  Verb = "coop"
	VerbLearn Verb = "learn"
	VerbRace  Verb = "race"
	VerbJoin  Verb = "join"
	VerbEnd   Verb = "end"

	VerbStats Verb = "stats"
	VerbView  Verb = "view"
	VerbPage  Verb = "page"

	VerbExport Verb = "export"
	VerbDelete Verb = "delete"
	VerbErase  Verb = "erase"
	VerbKeep   Verb = "keep"
)

// A Press is what a button's id says, as "move:GAME:5:SEEN". Each verb uses some of the fields.
type Press struct {
	Verb       Verb
	Target     game.ID // a game or a race
	Move       solver.Move
	Seen       solver.Board // the position pictured in co-op; otherwise zero
	Difficulty game.Difficulty
	Lesson     int
	View       game.View
	Page       int
	Asker      game.UserID // whose leaderboard it is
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
)

// layouts gives the parts that follow each verb.
var layouts = map[Verb][]part{
	VerbMove: {partTarget, partMove, partSeen},
	VerbUndo: {partTarget, partSeen}, VerbHint: {partTarget, partSeen}, VerbRestart: {partTarget, partSeen},
	VerbGiveUp: {partTarget, partSeen}, VerbConfirm: {partTarget, partSeen}, VerbCancel: {partTarget, partSeen},
	VerbShow: {partTarget}, VerbShare: {partTarget}, VerbJoin: {partTarget}, VerbEnd: {partTarget},
	VerbPlay: {partDifficulty}, VerbCoop: {partDifficulty}, VerbRace: {partDifficulty},
	VerbLearn: {partLesson},
	VerbView:  {partView, partPage, partAsker}, VerbPage: {partView, partPage, partAsker},
	VerbDaily: {}, VerbStats: {}, VerbExport: {}, VerbDelete: {}, VerbErase: {}, VerbKeep: {},
}

// ID returns the id for a button.
func (p Press) ID() string {
	numbers := [...]int64{
		partTarget: int64(p.Target), partMove: int64(p.Move), partSeen: int64(p.Seen),
		partLesson: int64(p.Lesson), partPage: int64(p.Page), partAsker: int64(p.Asker),
	}
	id := append(make([]byte, 0, 64), p.Verb...)
	for _, part := range layouts[p.Verb] {
		switch id = append(id, ':'); part {
		case partDifficulty:
			id = append(id, p.Difficulty...)
		case partView:
			id = append(id, p.View...)
		default:
			id = strconv.AppendInt(id, numbers[part], 10)
		}
	}
	return string(id)
}

// ParsePress reads a button's id. It fails with [ErrUnknown].
func ParsePress(id string) (Press, error) {
	texts := strings.Split(id, ":")
	p := Press{Verb: Verb(texts[0])}
	layout, known := layouts[p.Verb]
	if !known || len(layout) != len(texts)-1 {
		return Press{}, ErrUnknown
	}
	for i, part := range layout {
		if !p.read(part, texts[i+1]) {
			return Press{}, ErrUnknown
		}
	}
	return p, nil
}

// read sets a part's field, and reports whether the text is a right value for it.
func (p *Press) read(part part, text string) bool {
	switch part {
	case partTarget:
		return readNumber(&p.Target, text, -math.MaxInt64, math.MaxInt64)
	case partMove:
		return readNumber(&p.Move, text, 1, 9)
	case partSeen:
		return readNumber(&p.Seen, text, 0, solver.BoardCount-1)
	case partLesson:
		return readNumber(&p.Lesson, text, 1, game.LessonCount)
	case partPage:
		return readNumber(&p.Page, text, 0, 1<<30)
	case partAsker:
		return readNumber(&p.Asker, text, 0, math.MaxInt64)
	case partDifficulty:
		p.Difficulty = game.Difficulty(text)
		return slices.Contains(game.Difficulties(), p.Difficulty)
	default:
		p.View = game.View(text)
		return slices.Contains(game.Views(), p.View)
	}
}

func readNumber[T ~int | ~int64 | ~uint8 | ~uint32](value *T, text string, lowest, highest int64) bool {
	n, err := strconv.ParseInt(text, 10, 64)
	*value = T(n)
	return err == nil && lowest <= n && n <= highest
}

package interaction

import (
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

// A field is one part of an id, bound to a field of a Press.
type field struct {
	format func() string
	parse  func(string) bool
}

func number[T ~int | ~int64 | ~uint8 | ~uint32](value *T, lowest, highest int64) field {
	return field{
		format: func() string { return strconv.FormatInt(int64(*value), 10) },
		parse: func(text string) bool {
			n, err := strconv.ParseInt(text, 10, 64)
			*value = T(n)
			return err == nil && lowest <= n && n <= highest
		},
	}
}

func word[T ~string](value *T, choices []T) field {
	return field{
		format: func() string { return string(*value) },
		parse: func(text string) bool {
			*value = T(text)
			return slices.Contains(choices, *value)
		},
	}
}

// fields returns the parts that follow the verb, or false for an unknown verb.
func (p *Press) fields() ([]field, bool) {
	const most = 1<<63 - 1
	target := number(&p.Target, -most, most)
	switch p.Verb {
	case VerbMove:
		return []field{target, number(&p.Move, 1, 9), number(&p.Seen, 0, solver.BoardCount-1)}, true
	case VerbUndo, VerbHint, VerbRestart, VerbGiveUp, VerbConfirm, VerbCancel:
		return []field{target, number(&p.Seen, 0, solver.BoardCount-1)}, true
	case VerbShow, VerbShare, VerbJoin, VerbEnd:
		return []field{target}, true
	case VerbPlay, VerbCoop, VerbRace:
		return []field{word(&p.Difficulty, game.Difficulties())}, true
	case VerbLearn:
		return []field{number(&p.Lesson, 1, game.LessonCount)}, true
	case VerbView, VerbPage:
		return []field{word(&p.View, game.Views()), number(&p.Page, 0, 1<<30), number(&p.Asker, 0, most)}, true
	case VerbDaily, VerbStats, VerbExport, VerbDelete, VerbErase, VerbKeep:
		return nil, true
	}
	return nil, false
}

// ID returns the id for a button.
func (p Press) ID() string {
	fields, _ := p.fields()
	id := append(make([]byte, 0, 64), p.Verb...)
	for _, f := range fields {
		id = append(append(id, ':'), f.format()...)
	}
	return string(id)
}

// ParsePress reads a button's id. It fails with [ErrUnknown].
func ParsePress(id string) (Press, error) {
	parts := strings.Split(id, ":")
	p := Press{Verb: Verb(parts[0])}
	fields, known := p.fields()
	if !known || len(fields) != len(parts)-1 {
		return Press{}, ErrUnknown
	}
	for i, f := range fields {
		if !f.parse(parts[i+1]) {
			return Press{}, ErrUnknown
		}
	}
	return p, nil
}

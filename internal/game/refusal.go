package game

import "errors"

// A Refusal is an error that a player is told of in their own language.
type Refusal struct {
	// Message is the id of its sentence in the language files.
	Message string
	// Vars fill that sentence's placeholders. The one named Text is what somebody typed, and is escaped when it is shown.
	Vars map[string]string
}

// Refuse returns the refusal that has a message without placeholders.
func Refuse(message string) error { return &Refusal{Message: message} }

// RefuseText returns a refusal that quotes what somebody typed.
func RefuseText(message, typed string) error {
	return &Refusal{Message: message, Vars: map[string]string{"Text": typed}}
}

func (r *Refusal) Error() string { return r.Message }

// Is makes refusals with the same message equal for [errors.Is].
func (r *Refusal) Is(target error) bool {
	other, ok := errors.AsType[*Refusal](target)
	return ok && other.Message == r.Message
}

// These refusals are made in several places, or change what a caller does next.
var (
	ErrOver          = Refuse("refuse.over")
	ErrOutdated      = Refuse("refuse.outdated")
	ErrNothingToUndo = Refuse("refuse.nothing_to_undo")
	ErrNotYours      = Refuse("refuse.not_yours")
	ErrGameGone      = Refuse("refuse.game_gone")
	ErrRaceGone      = Refuse("refuse.race_gone")
	ErrMoved         = Refuse("refuse.moved")
	ErrUnknown       = Refuse("refuse.unknown")
)

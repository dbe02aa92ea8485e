package render

import (
	"errors"
	"maps"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// invitations are the refusals that offer buttons for a new game.
var invitations = []string{"refuse.not_yours", "refuse.already_solved", "refuse.game_gone", "refuse.no_game_here", "refuse.needs_server"}

var keypadCauses = map[solver.KeypadCause]string{
	solver.NoKeys: "keys.none", solver.TooManyKeys: "keys.too_many", solver.NotAClock: "keys.not_a_clock",
	solver.RepeatedClock: "keys.repeated_clock", solver.RepeatedKey: "keys.repeated_key",
}

// Refusal returns the private message for an expected error, and false for any other.
func (p *Printer) Refusal(err error) (interaction.Message, bool) {
	refusal, ok := errors.AsType[*game.Refusal](err)
	if !ok {
		text := p.unreadable(err)
		return note(text), text != ""
	}
	vars := Vars{}
	maps.Copy(vars, refusal.Vars)
	vars["Text"] = escape(vars["Text"], maxQuote)
	if slices.Contains(invitations, refusal.Message) {
		return note(p.Text(refusal.Message, vars), p.dailyButton(), p.practiceButton()), true
	}
	return note(p.Text(refusal.Message, vars)), true
}

// unreadable puts an error of the solver's readers into words. It returns "" for any other error.
func (p *Printer) unreadable(err error) string {
	if wrong, ok := errors.AsType[*solver.MoveError](err); ok {
		return p.Text("reader.move", Vars{"Value": escape(wrong.Value, maxQuote)})
	}
	if wrong, ok := errors.AsType[*solver.KeypadError](err); ok {
		return lines(p.Text(keypadCauses[wrong.Cause], Vars{"Text": escape(wrong.Text, maxQuote)}), p.Text("keys.example", nil))
	}
	switch {
	case errors.Is(err, solver.ErrAmbiguous):
		return p.Text("reader.ambiguous", nil)
	case errors.Is(err, solver.ErrSeveralBoards):
		return p.Text("reader.several", nil)
	case errors.Is(err, solver.ErrNotUnicode):
		return p.Text("reader.not_unicode", nil)
	}
	if cause := p.notABoard(err); cause != "" {
		return lines(cause, p.Text("reader.example", nil))
	}
	return ""
}

// notABoard says why a board could not be read, or "" if that is not the error.
func (p *Printer) notABoard(err error) string {
	notation := func(n solver.Notation) string { return p.Text("notation."+n.String(), nil) }
	if count, ok := errors.AsType[*solver.CountError](err); ok {
		return p.Text("reader.count", Vars{"Found": num(count.Found)})
	}
	if wrong, ok := errors.AsType[*solver.ValueError](err); ok {
		if wrong.Notation != solver.Auto {
			return p.Text("reader.value_in", Vars{"Value": escape(wrong.Value, maxQuote), "Notation": notation(wrong.Notation)})
		}
		return p.Text("reader.value", Vars{"Value": escape(wrong.Value, maxQuote)})
	}
	if mixed, ok := errors.AsType[*solver.MixedError](err); ok {
		return p.Text("reader.mixed", Vars{
			"First": notation(mixed.Notations[0]), "FirstValue": escape(mixed.Values[0], maxQuote),
			"Second": notation(mixed.Notations[1]), "SecondValue": escape(mixed.Values[1], maxQuote),
		})
	}
	switch {
	case errors.Is(err, solver.ErrNoBoard):
		return p.Text("reader.no_board", nil)
	case errors.Is(err, solver.ErrLabels):
		return p.Text("reader.labels", nil)
	}
	return ""
}

// Failure apologises for a fault of the bot's own.
func (p *Printer) Failure(storage bool) interaction.Message {
	if storage {
		return note(p.Text("common.storage_failed", nil))
	}
	return note(p.Text("common.failed", nil))
}

package render

import (
	"errors"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/typed"
	"clocksbot/internal/zone"
	"clocksbot/solver"
)

// refusals lists every expected error. One that carries a typed.Error has the placeholder Text.
var refusals = []struct {
	err     error
	message string
	invites bool // the message offers buttons for a new game
}{
	{game.ErrOver, "refuse.over", false},
	{game.ErrNotYours, "refuse.not_yours", true},
	{game.ErrNothingToUndo, "refuse.nothing_to_undo", false},
	{game.ErrOutdated, "refuse.outdated", false},
	{game.ErrTooSoon, "refuse.too_soon", false},
	{game.ErrNotInCharge, "refuse.not_in_charge", false},
	{game.ErrAlreadySolved, "refuse.already_solved", true},
	{game.ErrNotOver, "refuse.not_over", false},
	{game.ErrRaceOpen, "refuse.race_open", false},
	{game.ErrGameGone, "refuse.game_gone", true},
	{game.ErrNoGameHere, "refuse.no_game_here", true},
	{game.ErrSpoilsDaily, "refuse.spoils_daily", false},
	{game.ErrSpoilsRace, "refuse.spoils_race", false},
	{game.ErrSpoilsLadder, "refuse.spoils_ladder", false},
	{game.ErrSpoilsSprint, "refuse.spoils_sprint", false},
	{game.ErrUnsolvable, "refuse.unsolvable", false},
	{game.ErrNoSuchKey, "refuse.unknown", false},
	{game.ErrWouldLose, "refuse.would_lose", false},
	{game.ErrNoHelp, "refuse.no_help", false},
	{interaction.ErrBothKeypads, "refuse.both_keypads", false},
	{interaction.ErrNoPeriod, "refuse.no_period", false},
	{game.ErrCurrentPuzzle, "refuse.current_puzzle", false},
	{game.ErrAlreadyShared, "refuse.already_shared", false},
	{game.ErrUnlisted, "refuse.unlisted", false},
	{game.ErrRaceGone, "refuse.race_gone", false},
	{game.ErrRoundClosed, "refuse.round_closed", false},
	{game.ErrRaceClosed, "refuse.race_closed", false},
	{game.ErrRaceFull, "refuse.race_full", false},
	{game.ErrNotYetYours, "refuse.not_yet_yours", false},
	{game.ErrNoNextRound, "refuse.unknown", false},
	{interaction.ErrOutOfRange, "refuse.out_of_range", false},
	{game.ErrNotStarter, "refuse.not_starter", false},
	{typed.ErrBadPuzzle, "refuse.bad_puzzle", false},
	{game.ErrFuturePuzzle, "refuse.future_puzzle", false},
	{typed.ErrAmbiguousDate, "refuse.date_order", false},
	{game.ErrOtherVariant, "refuse.puzzle_variant", false},
	{typed.ErrBadTime, "refuse.bad_time", false},
	{typed.ErrBadReminder, "refuse.bad_reminder", false},
	{game.ErrBadZone, "refuse.bad_zone", false},
	{interaction.ErrUnknown, "refuse.unknown", false},
	{interaction.ErrBadChoice, "refuse.bad_choice", false},
	{interaction.ErrMissing, "refuse.missing", false},
	{interaction.ErrTooLong, "refuse.too_long", false},
	{interaction.ErrNeedsServer, "refuse.needs_server", true},
	{interaction.ErrNeedsZone, "refuse.needs_zone", false},
	{interaction.ErrServerOnly, "refuse.server_only", false},
	{interaction.ErrNeedsAdmin, "refuse.needs_admin", false},
	{interaction.ErrNestedThread, "admin.nested_thread", false},
	{interaction.ErrLockedThread, "admin.locked_thread", false},
	{interaction.ErrTooFast, "refuse.too_fast", false},
	{interaction.ErrOverloaded, "refuse.overloaded", false},
	{interaction.ErrBothBoards, "refuse.both_boards", false},
	{solver.ErrAmbiguous, "reader.ambiguous", false},
	{solver.ErrSeveralBoards, "reader.several", false},
	{solver.ErrNotUnicode, "reader.not_unicode", false},
}

var keypadCauses = map[solver.KeypadCause]string{
	solver.NoKeys: "keys.none", solver.TooManyKeys: "keys.too_many", solver.NotAClock: "keys.not_a_clock",
	solver.RepeatedClock: "keys.repeated_clock", solver.RepeatedKey: "keys.repeated_key",
}

// Refusal returns the private message for an expected error, and false for any other.
func (p *Printer) Refusal(err error) (interaction.Message, bool) {
	if absent, ok := errors.AsType[*interaction.NoMemberError](err); ok {
		return note(p.Text("admin.no_member", Vars{"Link": absent.InviteURL})), true
	}
	if input, ok := errors.AsType[*typed.Error](err); ok && errors.Is(err, game.ErrBadZone) {
		if zones := zone.Meanings(input.Text); len(zones) > 1 {
			return p.severalZones(input.Text, zones), true
		}
	}
	for _, refusal := range refusals {
		if !errors.Is(err, refusal.err) {
			continue
		}
		var vars Vars
		if input, ok := errors.AsType[*typed.Error](err); ok {
			vars = Vars{"Text": escape(input.Text, maxQuote)}
		}
		if refusal.invites {
			return note(p.Text(refusal.message, vars), p.dailyButton(), p.practiceButton()), true
		}
		return note(p.Text(refusal.message, vars)), true
	}
	if wrong, ok := errors.AsType[*solver.MoveError](err); ok {
		return note(p.Text("reader.move", Vars{"Value": escape(wrong.Value, maxQuote)})), true
	}
	if wrong, ok := errors.AsType[*solver.KeypadError](err); ok {
		return note(lines(p.Text(keypadCauses[wrong.Cause], Vars{"Text": escape(wrong.Text, maxQuote)}), p.Text("keys.example", nil))), true
	}
	if denied, ok := errors.AsType[*interaction.PermissionError](err); ok {
		return p.missingPermissions(denied.Channel, denied.Lacks), true
	}
	cause := p.unreadable(err)
	return note(lines(cause, p.Text("reader.example", nil))), cause != ""
}

// unreadable says why a board could not be read, or "" if that is not the error.
func (p *Printer) unreadable(err error) string {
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

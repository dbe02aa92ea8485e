package render

import (
	"slices"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/solver"
)

// The bot no longer uses these methods. They stay because a released version let other programs call them.

// Check is [Printer.CheckOn] for the classic keypad.
//
// Deprecated: Use [Printer.CheckOn].
func (p *Printer) Check(b solver.Board, notation solver.Notation, moves []solver.Move) interaction.Message {
	return p.CheckOn(solver.Keypad{}, b, notation, moves)
}

// Hint is [Printer.HintOn] for the classic keypad.
//
// Deprecated: Use [Printer.HintOn].
func (p *Printer) Hint(b solver.Board, notation solver.Notation) interaction.Message {
	return p.HintOn(solver.Keypad{}, b, notation)
}

// Settings is [Printer.SettingsOf] for a player with no reminder.
//
// Deprecated: Use [Printer.SettingsOf].
func (p *Printer) Settings(player game.Player, changed bool, opened []game.Game, now time.Time) interaction.Message {
	return p.SettingsOf(SettingsView{Player: player, Changed: changed, Opened: opened, Now: now})
}

// Stats is [Printer.StatsOf] for a daily record alone.
//
// Deprecated: Use [Printer.StatsOf].
func (p *Printer) Stats(person game.Person, player game.Player, now time.Time) interaction.Message {
	return p.StatsOf(StatsView{Person: person, Player: player, Now: now})
}

// DailyPost is [Printer.Post] with the classic daily's ranked entries alone.
//
// Deprecated: Use [Printer.Post].
func (p *Printer) DailyPost(today game.Puzzle, yesterday []game.Entry, serverStreak int) interaction.Message {
	others := slices.DeleteFunc(slices.Clone(yesterday), func(e game.Entry) bool { return e.Crowns > 0 })
	crowns := slices.DeleteFunc(slices.Clone(yesterday), func(e game.Entry) bool { return e.Crowns == 0 })
	results := DayResults{len(yesterday), len(crowns), crowns[:min(len(crowns), listedCrowns)], others[:min(len(others), listedSolvers)]}
	return p.Post(PostView{Today: today, Yesterday: map[game.Variant]DayResults{game.Classic: results}, ServerStreak: serverStreak})
}

// Reminder is the direct message to a player who has not played, without their time or zone.
//
// Deprecated: Use [Printer.ReminderOf].
func (p *Printer) Reminder() interaction.Message {
	waiting, _, _ := strings.Cut(p.Text("reminder.due", nil), "\n")
	return p.reminderOf(waiting)
}

// FirstReminder is the direct message that confirms a reminder in UTC.
//
// Deprecated: Use [Printer.FirstReminderOf].
func (p *Printer) FirstReminder(at game.TimeOfDay) interaction.Message {
	return p.FirstReminderOf(game.Reminder{Time: at})
}

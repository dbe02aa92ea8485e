package render

import (
	"slices"
	"strings"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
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

// ServerStatus is [Printer.Status] without the thread, the champions' role and the hidden players.
//
// Deprecated: Use [Printer.Status].
func (p *Printer) ServerStatus(server game.Server, changed bool, now time.Time) interaction.Message {
	return p.Status(StatusView{Server: news.Server{Server: server}, Changed: changed, Now: now})
}

// Help is the first page of [Printer.HelpPage].
//
// Deprecated: Use [Printer.HelpPage].
func (p *Printer) Help(commands []interaction.Command, locale string) interaction.Message {
	return p.HelpPage(1, commands, locale)
}

// Privacy is [Printer.PrivacyWith] for a bot that takes no backups.
//
// Deprecated: Use [Printer.PrivacyWith].
func (p *Printer) Privacy() interaction.Message { return p.PrivacyWith(0) }

// A PostView is what [Printer.Post] shows.
type PostView struct {
	Today        game.Puzzle
	Yesterday    map[game.Variant]DayResults
	ServerStreak int
	Role         game.RoleID // to ping, or zero
}

// DayResults count a day's solvers, and list the first of those with a crown and of the others.
type DayResults struct {
	solved, crowned int
	Crowns, Others  []game.Entry
}

// ResultsOf picks the first entries of a day's standings.
func ResultsOf(day game.Standings) DayResults {
	const crowns, others = 5, 2
	crowned := day.Crowned()
	return DayResults{solved: len(day), crowned: crowned, Crowns: day.Entries(0, min(crowned, crowns)), Others: day.Entries(crowned, others)}
}

// Post is [Printer.News] with yesterday's solvers alone.
//
// Deprecated: Use [Printer.News].
func (p *Printer) Post(v PostView) interaction.Message {
	post := news.Post{Day: v.Today, Ping: v.Role, ServerStreak: v.ServerStreak, Yesterday: map[game.Variant]news.Tally{}}
	var crowns []game.Entry
	for _, variant := range game.DailyVariants() {
		day := v.Yesterday[variant]
		post.Yesterday[variant], crowns = news.Tally{Played: day.solved, Solved: day.solved, AtPar: day.crowned}, append(crowns, day.Crowns...)
	}
	post.AtPar = news.FirstNames(crowns, news.NamedAtPar)
	return p.News(post)
}

// DailyPost is [Printer.News] with the classic daily's ranked entries alone.
//
// Deprecated: Use [Printer.News].
func (p *Printer) DailyPost(today game.Puzzle, yesterday []game.Entry, serverStreak int) interaction.Message {
	crowns := slices.DeleteFunc(slices.Clone(yesterday), func(e game.Entry) bool { return e.Crowns == 0 })
	results := DayResults{solved: len(yesterday), crowned: len(crowns), Crowns: crowns}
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

package render

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
)

// A SettingsView is what a player has set, and what follows from it.
type SettingsView struct {
	Player   game.Player
	Reminder news.Reminder
	Changed  bool
	Opened   []game.Game // the puzzles that a change of zone would have skipped
	Hidden   bool        // by the server in which they ask
	Now      time.Time
}

// Settings shows a player's settings.
func (p *Printer) Settings(v SettingsView) interaction.Message {
	player, now := v.Player, v.Now
	zoneText, listed := p.Text("settings.no_zone", nil), p.Text("settings.listed", nil)
	if player.Zone.IsSet() {
		zoneText = lines(p.zoneLine(player.Zone, now), p.Text("daily.next", Vars{"When": relative(player.NextPuzzleAt(now))}))
	}
	if player.Unlisted {
		listed = p.Text("settings.unlisted", nil)
	} else if v.Hidden {
		listed = p.Text("settings.hidden", nil)
	}
	style := p.Text("settings.pictures", nil)
	if player.TextLook {
		style = p.Text("settings.text", nil)
	}
	var notes []string
	if v.Hidden && player.Unlisted {
		notes = append(notes, p.Text("leaderboard.hidden", nil))
	}
	for _, g := range v.Opened {
		notes = append(notes, p.Text("settings.skipped", Vars{"Puzzle": p.puzzleName(g.Variant, g.Puzzle), "When": absolute(g.Deadline)}))
	}
	if player.Zone.IsSet() && player.Today(now) > game.PuzzleAt(now, player.Zone) {
		notes = append(notes, p.Text("settings.ahead", Vars{"Number": num(player.Today(now))}))
	}
	title := p.Text("settings.title", nil)
	if v.Changed {
		title = p.Text("settings.saved", nil)
	}
	text := paragraphs(lines(zoneText, listed, style, p.reminderLine(v.Reminder)), lines(notes...), p.Text("settings.how", nil))
	return private(p.card("", interaction.Embed{Title: title, Description: text, Color: blue}))
}

// Reminder is the direct message to a player who has not played.
func (p *Printer) Reminder(r news.Reminder) interaction.Message {
	return p.reminderMessage(p.Text("reminder.due", reminderVars(r)))
}

// FirstReminder is the direct message that confirms a new reminder. It also proves that the bot can reach the player.
func (p *Printer) FirstReminder(r news.Reminder) interaction.Message {
	return p.reminderMessage(p.Text("reminder.first", reminderVars(r)))
}

func reminderVars(r news.Reminder) Vars {
	return Vars{"Time": r.Time.String(), "Zone": r.Zone.OrUTC().String()}
}

func (p *Printer) reminderMessage(text string) interaction.Message {
	stop := p.button("reminder.stop", interaction.Grey, interaction.Click{Verb: interaction.VerbStopReminders})
	return plain(text, p.dailyButton(), p.wildButton(), stop)
}

// RemindersStopped replaces a reminder on which Stop reminders was pressed.
func (p *Printer) RemindersStopped() interaction.Message {
	return plain(p.Text("reminder.off", nil), p.dailyButton(), p.wildButton())
}

func (p *Printer) reminderLine(r news.Reminder) string {
	switch {
	case r.On():
		return p.Text("reminder.on", reminderVars(r))
	case r.Stopped != news.None:
		return p.Text("reminder."+string(r.Stopped), nil)
	}
	return p.Text("reminder.off", nil)
}

// ZoneChoice offers a zone with its time now, so that a wrong one stands out.
func ZoneChoice(z game.Zone, now time.Time) *interaction.Choice {
	return &interaction.Choice{Name: z.String() + " (" + clockTime(z, now) + ")", Value: z.Name()}
}

func clockTime(z game.Zone, now time.Time) string { return now.In(z.Location()).Format("15:04") }

func (p *Printer) zoneLine(z game.Zone, now time.Time) string {
	return p.Text("settings.zone", Vars{"Zone": z.String(), "Time": clockTime(z, now)})
}

// ZoneList names zones in the form that the timezone option takes.
func ZoneList(zones []game.Zone) string {
	names := make([]string, len(zones))
	for i, z := range zones {
		names[i] = code(z.String())
	}
	return dotted(names...)
}

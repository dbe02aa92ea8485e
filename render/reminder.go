package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// Reminder is the direct message to a player who has not played.
func (p *Printer) Reminder(r game.Reminder) interaction.Message {
	return p.reminderMessage(p.Text("reminder.due", reminderVars(r)))
}

// FirstReminder is the direct message that confirms a new reminder. It also proves that the bot can reach the player.
func (p *Printer) FirstReminder(r game.Reminder) interaction.Message {
	return p.reminderMessage(p.Text("reminder.first", reminderVars(r)))
}

func reminderVars(r game.Reminder) Vars {
	return Vars{"Time": r.Time.String(), "Zone": r.Zone.OrUTC().String()}
}

func (p *Printer) reminderMessage(text string) interaction.Message {
	stop := p.button("reminder.stop", interaction.Grey, interaction.Click{Verb: interaction.VerbStopReminders})
	return interaction.Message{Content: text, Rows: rowsOf([]interaction.Button{p.dailyButton(), p.wildButton(), stop})}
}

// RemindersStopped replaces a reminder on which Stop reminders was pressed.
func (p *Printer) RemindersStopped() interaction.Message {
	return interaction.Message{Content: p.Text("reminder.off", nil), Rows: rowsOf([]interaction.Button{p.dailyButton(), p.wildButton()})}
}

func (p *Printer) reminderLine(r game.Reminder) string {
	switch {
	case r.On():
		return p.Text("reminder.on", reminderVars(r))
	case r.Stopped == game.StoppedClosed:
		return p.Text("reminder.closed", nil)
	case r.Stopped == game.StoppedNoServer:
		return p.Text("reminder.no_server", nil)
	case r.Stopped == game.StoppedRefused:
		return p.Text("reminder.refused", nil)
	case r.Stopped == game.StoppedIgnored:
		return p.Text("reminder.ignored", nil)
	case r.Stopped == game.StoppedUnreached:
		return p.Text("reminder.unreached", nil)
	}
	return p.Text("reminder.off", nil)
}

package render

import "clocksbot/internal/interaction"

// PrivacyWith says what is stored, and for how many days it stays in backups, if there are any. It offers Export and Delete.
func (p *Printer) PrivacyWith(backupDays int) interaction.Message {
	return private(p.card("",
		interaction.Embed{Title: p.Text("privacy.title", nil), Description: lines(p.Text("privacy.stored", nil), p.backups(backupDays)), Color: blue},
		p.button("button.export", interaction.Blue, interaction.Click{Verb: interaction.VerbExport}),
		p.button("button.delete", interaction.Red, interaction.Click{Verb: interaction.VerbDelete}),
	))
}

func (p *Printer) backups(days int) string {
	if days == 0 {
		return ""
	}
	return p.count("privacy.backups", days, nil)
}

// ConfirmDelete asks before deleting.
func (p *Printer) ConfirmDelete() interaction.Message {
	return note(p.Text("privacy.confirm", nil),
		p.button("button.delete_all", interaction.Red, interaction.Click{Verb: interaction.VerbErase}),
		p.button("button.cancel", interaction.Grey, interaction.Click{Verb: interaction.VerbKeep}))
}

// Deleted says that it is done.
func (p *Printer) Deleted() interaction.Message { return note(p.Text("privacy.deleted", nil)) }

// Export hands over a player's data.
func (p *Printer) Export(file interaction.File) interaction.Message {
	m := note(p.Text("privacy.exported", nil))
	m.File = &file
	return m
}

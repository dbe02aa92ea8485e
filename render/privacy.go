package render

import "clocksbot/internal/interaction"

// Privacy says what is stored, and for how many days it stays in backups, if there are any. It offers Export and Delete.
func (p *Printer) Privacy(backupDays int) interaction.Message {
	m := p.card("", interaction.Embed{Title: p.Text("privacy.title", nil), Description: lines(p.Text("privacy.stored", nil), p.backups(backupDays)), Color: blue})
	m.Rows = p.privacyRows()
	return private(m)
}

// privacyRows keeps Delete out of the top row, where its question puts the button that deletes.
func (p *Printer) privacyRows() [][]interaction.Button {
	return [][]interaction.Button{
		{p.button("button.export", interaction.Blue, interaction.Click{Verb: interaction.VerbExport})},
		{p.button("button.delete", interaction.Red, interaction.Click{Verb: interaction.VerbDelete})},
	}
}

func (p *Printer) backups(days int) string {
	if days == 0 {
		return ""
	}
	return p.count("privacy.backups", days, nil)
}

// ConfirmDelete asks before deleting.
func (p *Printer) ConfirmDelete() interaction.Message {
	m := note(p.Text("privacy.confirm", nil))
	m.Rows = p.privacyRows()
	erase := p.button("button.delete_all", interaction.Red, interaction.Click{Verb: interaction.VerbErase})
	return p.asking(m, interaction.Click{Verb: interaction.VerbKeep}, erase)
}

// Deleted says that it is done.
func (p *Printer) Deleted() interaction.Message { return note(p.Text("privacy.deleted", nil)) }

// Export hands over a player's data.
func (p *Printer) Export(file interaction.File) interaction.Message {
	m := note(p.Text("privacy.exported", nil))
	m.File = &file
	return m
}

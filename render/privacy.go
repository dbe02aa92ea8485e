package render

import "clocksbot/internal/interaction"

// Privacy says what is stored, and offers Export and Delete.
func (p *Printer) Privacy() interaction.Message {
	return private(p.card("",
		interaction.Embed{Title: p.Text("privacy.title", nil), Description: p.Text("privacy.stored", nil), Color: blue},
		p.button("button.export", interaction.Blue, interaction.Click{Verb: interaction.VerbExport}),
		p.button("button.delete", interaction.Red, interaction.Click{Verb: interaction.VerbDelete}),
	))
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

package render

import (
	"slices"

	"clocksbot/internal/interaction"
)

// maxRows is how many rows Discord allows on a message. A menu takes one of them.
const maxRows = 5

// asking gives a message the buttons of a question about something that cannot be undone.
//
// The second tap of a double tap lands on whatever has taken the first one's place, and Discord's chat is anchored
// at the bottom. So the rows and the menu stay where they are, with every button disabled. The last button,
// which is the one that asks, becomes Cancel. The answers go on top, as far from it as they can be.
func (p *Printer) asking(m interaction.Message, cancel interaction.Click, answers ...interaction.Button) interaction.Message {
	room := maxRows - 1
	if m.Select != nil {
		room--
	}
	rows := [][]interaction.Button{answers}
	for _, row := range m.Rows[max(0, len(m.Rows)-room):] {
		rows = append(rows, disabled(row...))
	}
	last := rows[len(rows)-1]
	last[len(last)-1] = p.button("button.cancel", interaction.Grey, cancel)
	m.Rows = rows
	return m
}

// disabled returns a row that only holds the place of some buttons.
func disabled(buttons ...interaction.Button) []interaction.Button {
	row := slices.Clone(buttons)
	for i := range row {
		row[i].Style, row[i].Disabled = interaction.Grey, true
	}
	return row
}

package render

import (
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// Hidden tells an admin that a player is now hidden, or no longer is.
func (p *Printer) Hidden(player game.Person, hidden bool) interaction.Message {
	vars := Vars{"Name": bold(p.rowName(player))}
	if hidden {
		return note(p.Text("admin.hidden", vars))
	}
	return note(p.Text("admin.shown", vars))
}

package render

import (
	"cmp"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// ResumeButton brings back a game, or a race if the game is zero.
func (p *Printer) ResumeButton(g game.Game, r game.Race) interaction.Button {
	button := p.button("button.own_game", interaction.Grey, interaction.Click{Verb: interaction.VerbResume, Target: cmp.Or(g.ID, r.ID)})
	switch {
	case g.ID == 0:
		button.Label = p.raceName(r)
	case g.Kind().Shared:
		button.Label = p.Text("mode.coop", nil)
	}
	return button
}

// AlsoOpen offers what a player could resume besides the game that they were given.
func (p *Printer) AlsoOpen(buttons []interaction.Button) interaction.Message {
	return note(p.Text("game.also_open", nil), buttons...)
}

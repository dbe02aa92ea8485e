package render

import "clocksbot/internal/interaction"

// Help shows the rules, the nine moves, and the commands as described in a locale.
func (p *Printer) Help(commands []interaction.Command, locale string) interaction.Message {
	var player, admin []string
	for _, c := range commands {
		line := "`/" + c.Name + "` " + c.Description.In(locale)
		switch {
		case c.Menu:
			player = append(player, p.Text("help.menu", Vars{"Name": c.Description.In(locale)}))
		case c.Admin:
			admin = append(admin, line)
		default:
			player = append(player, line)
		}
	}
	m := card(
		interaction.Embed{Title: p.Text("help.title", nil), Description: lines(p.Text("help.rules", nil), movesDiagram(), p.Text("help.scoring", nil)), Color: blue},
		p.dailyButton(), p.practiceButton(), p.learnButton())
	m.Embeds = append(m.Embeds, interaction.Embed{Title: p.Text("help.commands", nil), Description: paragraphs(lines(player...), lines(admin...)), Color: blue})
	return private(m)
}

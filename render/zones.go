package render

import (
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// ZoneChoice offers a zone with its time now, so that a wrong one stands out.
func ZoneChoice(z game.Zone, now time.Time) interaction.Choice {
	return interaction.Choice{Name: interaction.Text{English: z.String() + " (" + clockTime(z, now) + ")"}, Value: z.Name()}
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

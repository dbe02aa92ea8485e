package render

import (
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/internal/zone"
)

// ZoneChoice offers a zone with its time now, so that a wrong one stands out.
func ZoneChoice(z zone.Zone, now time.Time) interaction.Choice {
	return interaction.Choice{Name: interaction.Text{English: z.String() + " (" + clockTime(z, now) + ")"}, Value: z.Name()}
}

func (p *Printer) severalZones(typed string, zones []zone.Zone) interaction.Message {
	names := make([]string, len(zones))
	for i, z := range zones {
		names[i] = code(z.String())
	}
	return note(lines(p.Text("refuse.several_zones", Vars{"Text": escape(typed, maxQuote)}), dotted(names...)))
}

func clockTime(z zone.Zone, now time.Time) string { return now.In(z.Location()).Format("15:04") }

func (p *Printer) zoneLine(z zone.Zone, now time.Time) string {
	return p.Text("settings.zone", Vars{"Zone": z.String(), "Time": clockTime(z, now)})
}

package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/typed"
	"clocksbot/internal/zone"
	"clocksbot/render"
)

// maxChoices is Discord's limit for autocomplete.
const maxChoices = 25

func (b *Bot) timezoneOption() option {
	o := b.textOption("timezone", "option.timezone")
	o.suggest = b.suggestZones
	return o
}

func (b *Bot) suggestZones(_ context.Context, c *call) (response interaction.Response, _ error) {
	for _, z := range zone.Suggest(c.Text("timezone"), maxChoices) {
		response.Choices = append(response.Choices, render.ZoneChoice(z, c.now))
	}
	return response, nil
}

func (c *call) zone() (zone.Zone, error) {
	z, found := zone.Find(c.Text("timezone"))
	if !found {
		return z, &typed.Error{Err: game.ErrBadZone, Text: c.Text("timezone")}
	}
	return z, nil
}

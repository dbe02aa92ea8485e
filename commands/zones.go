package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/zone"
	"clocksbot/render"
)

// maxChoices is Discord's limit for autocomplete.
const maxChoices = 25

// timezoneOption is the only option that autocompletes.
func (b *Bot) timezoneOption() interaction.Option {
	option := b.textOption("timezone", "option.timezone")
	option.Autocomplete = true
	return option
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
		return z, &game.InputError{Err: game.ErrBadZone, Text: c.Text("timezone")}
	}
	return z, nil
}

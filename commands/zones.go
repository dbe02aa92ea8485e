package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// maxChoices is Discord's limit for autocomplete.
const maxChoices = 25

func (b *Bot) suggestZones(_ context.Context, c *call) (response interaction.Response, _ error) {
	for _, z := range input.SuggestZones(c.Text("timezone"), maxChoices) {
		response.Choices = append(response.Choices, render.ZoneChoice(z, c.now))
	}
	return response, nil
}

func (c *call) zone() (game.Zone, error) {
	zones := input.Zones(c.Text("timezone"))
	switch len(zones) {
	case 0:
		return game.Zone{}, game.RefuseText("refuse.bad_zone", c.Text("timezone"))
	case 1:
		return zones[0], nil
	}
	return game.Zone{}, &game.Refusal{Message: "refuse.several_zones", Vars: render.Vars{"Text": c.Text("timezone"), "Zones": render.ZoneList(zones)}}
}

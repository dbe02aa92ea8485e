package commands

import (
	"context"

	"clocksbot/internal/interaction"
)

func (b *Bot) helpFeature() feature {
	return feature{
		commands: []command{b.define("clocks help", "command.help", b.help)},
		buttons:  buttons{interaction.VerbHelp: {handle: b.turnHelp}},
	}
}

func (b *Bot) help(_ context.Context, c *call) (interaction.Response, error) {
	return reply(c.private.Help(b.Definitions().List, c.Locale)), nil
}

func (b *Bot) turnHelp(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.HelpPage(c.click.Page, b.Definitions().List, c.Locale)), nil
}

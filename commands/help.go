package commands

import (
	"context"

	"clocksbot/internal/interaction"
)

func (b *Bot) helpFeature() feature {
	return feature{commands: []command{b.define("clocks help", "command.help", b.help)}}
}

func (b *Bot) help(_ context.Context, c *call) (interaction.Response, error) {
	return reply(c.private.Help(b.Definitions().List, c.Locale)), nil
}

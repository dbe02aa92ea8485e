package commands

import (
	"context"

	"clocksbot/internal/interaction"
)

func (b *Bot) hideFeature() feature {
	user := required(b.option(interaction.UserOption, "user", "option.member"))
	return feature{commands: []command{
		b.defineAdmin("hide", "command.hide", b.setHidden(true), user),
		b.defineAdmin("show", "command.show", b.setHidden(false), user),
	}}
}

func (b *Bot) setHidden(hidden bool) handler {
	return func(ctx context.Context, c *call) (interaction.Response, error) {
		player := c.Options["user"].User
		if err := b.store.SetHidden(ctx, c.Guild, player.ID, hidden); err != nil {
			return fail(err)
		}
		return reply(c.private.Hidden(player, hidden)), nil
	}
}

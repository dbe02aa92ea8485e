package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

func (b *Bot) statsFeature() feature {
	return feature{
		commands: []command{b.define("clocks stats", "command.stats", b.stats, b.option(interaction.UserOption, "user", "option.user"), b.privateOption())},
		buttons:  buttons{interaction.VerbStats: {handle: b.stats}},
	}
}

func (b *Bot) stats(ctx context.Context, c *call) (interaction.Response, error) {
	person := c.User
	if c.has("user") {
		person = c.Options["user"].User
	}
	player, err := b.store.Player(ctx, person.ID, c.now)
	if err != nil {
		return fail(err)
	}
	if player.Unlisted && person.ID != c.User.ID {
		return fail(game.ErrUnlisted)
	}
	if !player.Zone.IsSet() { // Show the day that their first daily would have.
		server, err := b.store.Server(ctx, c.Guild)
		if err != nil {
			return fail(err)
		}
		player.Zone = server.Zone
	}
	private := c.Flag("private") || c.Kind == interaction.KindButton
	return c.replyAs(private, func(p *render.Printer) interaction.Message { return p.Stats(person, player, c.now) }), nil
}

package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) learnFeature() feature {
	return feature{
		commands: []command{b.define("clocks learn", "command.learn", b.learn)},
		buttons:  buttons{interaction.VerbLearn: {handle: b.learn}},
	}
}

func (b *Bot) learn(ctx context.Context, c *call) (interaction.Response, error) {
	return b.start(ctx, c, game.NewLesson(c.origin(), max(1, c.click.Lesson)))
}

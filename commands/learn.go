package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) learnCommand() command { return b.define("clocks learn", "command.learn", b.learn) }

func (b *Bot) learn(ctx context.Context, c *call) (interaction.Response, error) {
	return b.start(ctx, c, game.NewLesson(c.origin(), max(1, c.press.Lesson)))
}

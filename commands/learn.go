package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// learn opens the first lesson not yet solved.
func (b *Bot) learn(ctx context.Context, c *call) (interaction.Response, error) {
	solved, err := b.Store.SolvedLessons(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	next, _ := game.NextLesson(solved)
	return b.start(ctx, c, game.NewLesson(c.origin(), next))
}

func (b *Bot) lesson(ctx context.Context, c *call) (interaction.Response, error) {
	return b.start(ctx, c, game.NewLesson(c.origin(), c.click.Lesson))
}

func (b *Bot) course(ctx context.Context, c *call) (interaction.Response, error) {
	solved, err := b.Store.SolvedLessons(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	return reply(c.private.Course(solved)), nil
}

// loadLessons adds the player's progress to a lesson, and to an ending, which may offer one.
func (b *Bot) loadLessons(ctx context.Context, v *render.GameView) (err error) {
	if v.Game.Lesson != 0 || v.Game.Status(v.Now) != game.Playing {
		v.SolvedLessons, err = b.Store.SolvedLessons(ctx, v.Game.Owner)
	}
	return err
}

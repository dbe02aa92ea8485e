package commands

import (
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// learn goes on with the lesson that the player left half played, or else opens the first that
// they have not solved. Once they have solved them all, it lets them choose.
func (b *Bot) learn(ctx context.Context, c *call) (interaction.Response, error) {
	begun, err := b.Store.LessonsBegun(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	if len(begun) > 0 && begun[0].IsOpenLesson() {
		return b.openLesson(ctx, c, begun[0].Lesson)
	}
	solved, err := b.Store.SolvedLessons(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	if next, more := game.NextLesson(solved); more {
		return b.openLesson(ctx, c, next)
	}
	return reply(c.private.Course(solved)), nil
}

// lesson opens the lesson that a button or the menu names. One from the menu takes the place
// of the menu's message, because Discord keeps a choice selected until that message changes.
func (b *Bot) lesson(ctx context.Context, c *call) (interaction.Response, error) {
	response, err := b.openLesson(ctx, c, c.click.Lesson)
	if err != nil || !c.OnMenu || !c.OnPrivate {
		return response, err
	}
	return update(response.Messages[0]), nil
}

// openLesson shows the player's last game of a lesson if that is half played, and otherwise a new one.
func (b *Bot) openLesson(ctx context.Context, c *call, id int) (interaction.Response, error) {
	begun, err := b.Store.LessonsBegun(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	at := slices.IndexFunc(begun, func(g game.Game) bool { return g.Lesson == id })
	if at < 0 || !begun[at].IsOpenLesson() {
		return b.start(ctx, c, game.NewLesson(c.origin(), id))
	}
	if err := b.Store.ReopenGame(ctx, begun[at].ID, c.Channel, c.now); err != nil {
		return fail(err)
	}
	return b.showGame(ctx, c, render.GameView{Game: begun[at]})
}

func (b *Bot) course(ctx context.Context, c *call) (interaction.Response, error) {
	solved, err := b.Store.SolvedLessons(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	return reply(c.private.Course(solved)), nil
}

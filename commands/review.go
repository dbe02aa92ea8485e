package commands

import (
	"cmp"
	"context"
	"slices"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

// why opens the review in a message of its own, so that the result stays in view, and then turns its pages in place.
func (b *Bot) why(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.reviewable(ctx, c)
	if err != nil {
		return fail(err)
	}
	page := c.private.Why(g, c.click.Page)
	if c.click.Verb == interaction.VerbWhyPage {
		return update(page), nil
	}
	return reply(page), nil
}

func (b *Bot) retry(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.reviewable(ctx, c)
	if err != nil {
		return fail(err)
	}
	again := g.ReviewedDeal().Begin(c.origin(), game.Practice)
	again.Difficulty = g.Difficulty
	return b.start(ctx, c, again)
}

// reviewable returns the button's game, unless its solution would give away something that is still being played.
func (b *Bot) reviewable(ctx context.Context, c *call) (game.Game, error) {
	g, err := b.Store.Game(ctx, c.click.Target)
	switch {
	case err != nil:
		return g, err
	case !c.reaches(g):
		return g, game.ErrNotYours
	case !g.IsReviewable(c.timeOf(g)):
		return g, game.Refuse("refuse.not_over")
	case g.Race != 0:
		if race, err := b.Store.Race(ctx, g.Race); err != nil || race.HidesSolution(g, c.now) {
			return g, cmp.Or(err, game.Refuse("refuse.race_open"))
		}
	}
	others, err := b.Store.ContestedGames(ctx, c.User.ID, c.now)
	if err != nil {
		return g, err
	}
	return g, b.refuseSpoilerOf(ctx, c, g.ReviewedDeal(), slices.DeleteFunc(others, func(other game.Game) bool { return other.ID == g.ID }))
}

func (b *Bot) share(ctx context.Context, c *call) (interaction.Response, error) {
	g, err := b.Store.Game(ctx, c.click.Target)
	if err != nil {
		return fail(err)
	}
	if g.Owner != c.User.ID {
		return fail(game.ErrNotYours)
	}
	if _, ranked := g.Result(); !ranked && (!g.Kind().Series || g.Status(c.timeOf(g)) == game.Playing) {
		return fail(game.ErrUnknown) // The bot shows Share only on games that can be shared.
	}
	if err := b.Store.ClaimShare(ctx, g, c.Channel, c.ID, game.Refuse("refuse.already_shared")); err != nil {
		return fail(err)
	}
	return reply(c.public.Share(g, c.User)), nil
}

// releaseShare lets the player share again.
func (b *Bot) releaseShare(ctx context.Context, c *call) error {
	return b.Store.ReleaseShare(ctx, c.User.ID, c.ID)
}

package commands

import (
	"cmp"
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// These are the buttons under the solver's answers. Anybody may press them at any later time, so each checks for spoilers again.

// explain opens the walk in a message of its own, and then turns its pages in place.
func (b *Bot) explain(ctx context.Context, c *call) (interaction.Response, error) {
	deal := c.click.Query.Deal
	if err := cmp.Or(checkPlayable(deal), b.refuseSpoiler(ctx, c, deal)); err != nil {
		return fail(err)
	}
	page := c.private.Explain(deal, c.click.Method, c.click.Page)
	if c.click.Verb == interaction.VerbExplainPage {
		return update(page), nil
	}
	return reply(page), nil
}

func (b *Bot) playIt(ctx context.Context, c *call) (interaction.Response, error) {
	deal := c.click.Query.Deal
	if err := cmp.Or(checkPlayable(deal), b.refuseSpoiler(ctx, c, deal)); err != nil {
		return fail(err)
	}
	return b.start(ctx, c, deal.Begin(c.origin(), game.Practice))
}

// showAnswer posts a private answer, and disables its button so that it is not posted again.
func (b *Bot) showAnswer(ctx context.Context, c *call) (interaction.Response, error) {
	q := c.click.Query
	if err := cmp.Or(c.needAudience(), b.refuseSpoiler(ctx, c, q.Deal)); err != nil {
		return fail(err)
	}
	if contested, err := b.isContested(ctx, c, q.Deal); contested || err != nil {
		return fail(cmp.Or(err, game.Refuse("refuse.cannot_show")))
	}
	own := c.private.Answer(render.AnswerView{Query: q, CanShow: true, WasShown: true})
	own.Private = true
	response := update(own)
	response.Messages = []interaction.Message{c.public.Answer(render.AnswerView{Query: q, SharedBy: c.User})}
	return response, nil
}

package commands

import (
	"context"

	"clocksbot/internal/interaction"
)

func (b *Bot) help(ctx context.Context, c *call) (interaction.Response, error) {
	return reply(b.helpPage(ctx, c, 1)), nil
}

func (b *Bot) turnHelp(ctx context.Context, c *call) (interaction.Response, error) {
	return update(b.helpPage(ctx, c, c.click.Page)), nil
}

// helpPage does without its offer if the store fails, so that help always works.
func (b *Bot) helpPage(ctx context.Context, c *call, number int) interaction.Message {
	page := c.private.Help(number, b.Definitions().List, c.Locale)
	if number <= 1 {
		page = c.private.WithContact(page, b.Contact)
	}
	if offer, err := b.offersPost(ctx, c); offer && err == nil {
		return c.private.OfferingPost(page)
	}
	return page
}

package commands

import (
	"context"

	"clocksbot/internal/interaction"
)

func (b *Bot) privacy(_ context.Context, c *call) (interaction.Response, error) {
	return reply(c.private.Privacy(b.BackupDays)), nil
}

func (b *Bot) askToDelete(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.ConfirmDelete()), nil
}

func (b *Bot) keep(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.Privacy(b.BackupDays)), nil
}

func (b *Bot) erase(ctx context.Context, c *call) (interaction.Response, error) {
	b.takeRolesBack(ctx, c.User.ID)
	if err := b.Store.DeletePlayer(ctx, c.User.ID); err != nil {
		return fail(err)
	}
	return update(c.private.Deleted()), nil
}

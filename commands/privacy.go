package commands

import (
	"context"

	"clocksbot/internal/interaction"
)

// privacyFeature's routes skip membership, so that using them stores nothing new about the player.
func (b *Bot) privacyFeature() feature {
	cmd := b.define("clocks privacy", "command.privacy", b.privacy)
	cmd.skipsMembership = true
	return feature{commands: []command{cmd}, buttons: buttons{
		interaction.VerbExport: {handle: b.export, skipsMembership: true},
		interaction.VerbDelete: {handle: b.askToDelete, skipsMembership: true},
		interaction.VerbErase:  {handle: b.erase, skipsMembership: true},
		interaction.VerbKeep:   {handle: b.keep, skipsMembership: true},
	}}
}

func (b *Bot) privacy(_ context.Context, c *call) (interaction.Response, error) {
	return reply(c.private.Privacy(b.backupDays)), nil
}

func (b *Bot) askToDelete(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.ConfirmDelete()), nil
}

func (b *Bot) keep(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.Privacy(b.backupDays)), nil
}

func (b *Bot) erase(ctx context.Context, c *call) (interaction.Response, error) {
	b.takeRolesBack(ctx, c.User.ID)
	if err := b.store.DeletePlayer(ctx, c.User.ID); err != nil {
		return fail(err)
	}
	return update(c.private.Deleted()), nil
}

package commands

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"

	"clocksbot/internal/interaction"
)

// maxAttachment stays under Discord's 10 MiB.
const maxAttachment = 8 << 20

// privacyFeature stores nothing of whoever uses it.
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
	return reply(c.private.Privacy()), nil
}

func (b *Bot) export(ctx context.Context, c *call) (interaction.Response, error) {
	data, err := b.store.ExportPlayer(ctx, c.User.ID)
	if err != nil {
		return fail(err)
	}
	file := interaction.File{Name: "clocksbot-export.json", Data: data}
	if len(data) > maxAttachment {
		var packed bytes.Buffer
		writer := gzip.NewWriter(&packed)
		_, err := writer.Write(data)
		if err := errors.Join(err, writer.Close()); err != nil {
			return fail(err)
		}
		file = interaction.File{Name: file.Name + ".gz", Data: packed.Bytes()}
	}
	return reply(c.private.Export(file)), nil
}

func (b *Bot) askToDelete(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.ConfirmDelete()), nil
}

func (b *Bot) keep(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.Privacy()), nil
}

func (b *Bot) erase(ctx context.Context, c *call) (interaction.Response, error) {
	if err := b.store.DeletePlayer(ctx, c.User.ID); err != nil {
		return fail(err)
	}
	return update(c.private.Deleted()), nil
}

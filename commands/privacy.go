package commands

import (
	"bytes"
	"compress/gzip"
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
)

func (b *Bot) privacy(_ context.Context, c *call) (interaction.Response, error) {
	return reply(b.privacyPage(c)), nil
}

func (b *Bot) privacyPage(c *call) interaction.Message {
	return c.private.WithContact(c.private.Privacy(b.BackupDays), b.Contact)
}

func (b *Bot) askToDelete(_ context.Context, c *call) (interaction.Response, error) {
	return update(c.private.ConfirmDelete()), nil
}

func (b *Bot) keep(_ context.Context, c *call) (interaction.Response, error) {
	return update(b.privacyPage(c)), nil
}

func (b *Bot) erase(ctx context.Context, c *call) (interaction.Response, error) {
	if err := b.Store.DeletePlayer(ctx, c.User.ID, c.now); err != nil {
		return fail(err)
	}
	return update(c.private.Deleted()), nil
}

// maxAttachment stays under Discord's 10 MiB.
const maxAttachment = 8 << 20

// export makes one export at a time, and only a few for each player, because one may take megabytes until it is delivered.
func (b *Bot) export(ctx context.Context, c *call) (interaction.Response, error) {
	if !b.exports.allow(c.User.ID, c.now) {
		return fail(game.Refuse("refuse.too_fast"))
	}
	select {
	case b.exportTurn <- struct{}{}:
		defer func() { <-b.exportTurn }()
	case <-ctx.Done():
		return fail(game.Refuse("refuse.overloaded"))
	}
	var file attachment
	if err := b.Store.WriteExport(ctx, &file, c.User.ID); err != nil {
		return fail(err)
	}
	return reply(c.private.Export(file.named("clocksbot-export.json"))), nil
}

// An attachment is a file in memory, which is gzipped from the moment that it grows too large.
type attachment struct {
	data   bytes.Buffer
	packer *gzip.Writer
}

func (a *attachment) Write(p []byte) (int, error) {
	if plain := a.data; a.packer == nil && plain.Len()+len(p) > maxAttachment {
		a.data = bytes.Buffer{}
		a.packer = gzip.NewWriter(&a.data)
		_, _ = plain.WriteTo(a.packer) // Writing to memory cannot fail.
	}
	if a.packer != nil {
		return a.packer.Write(p)
	}
	return a.data.Write(p)
}

func (a *attachment) named(name string) interaction.File {
	if a.packer != nil {
		name, _ = name+".gz", a.packer.Close()
	}
	return interaction.File{Name: name, Data: a.data.Bytes()}
}

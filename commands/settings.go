package commands

import (
	"context"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

// The choices of the style option.
const (
	picturesStyle = "pictures"
	textStyle     = "text"
)

func (b *Bot) settings(ctx context.Context, c *call) (interaction.Response, error) {
	if len(c.Options) > 0 {
		return b.changeSettings(ctx, c)
	}
	player, err := b.Store.Player(ctx, game.Classic, c.User.ID, c.now)
	if err != nil {
		return fail(err)
	}
	reminder, err := b.Store.Reminder(ctx, c.User.ID, c.now)
	if err != nil {
		return fail(err)
	}
	return b.showSettings(ctx, c, render.SettingsView{Player: player, Reminder: reminder})
}

func (b *Bot) changeSettings(ctx context.Context, c *call) (interaction.Response, error) {
	var z game.Zone
	if c.has("timezone") {
		var err error
		if z, err = c.zone(); err != nil {
			return fail(err)
		}
	}
	server, err := b.Store.Server(ctx, c.Guild)
	if err != nil {
		return fail(err)
	}
	remind, err := b.reminderRule(ctx, c, z, server.Zone)
	if err != nil {
		return fail(err)
	}
	_, wantsReminder, _ := c.remindAt() // reminderRule has refused a bad time.
	game.PrepareDailies(c.now)
	player, opened, err := b.Store.UpdatePlayer(ctx, game.DailyVariants(), c.User.ID, c.now, func(p game.Player) (_ game.Player, skipped []game.Game, _ error) {
		if c.has("listed") {
			p.Unlisted = !c.Flag("listed")
		}
		if c.has("style") {
			p.TextLook = c.Text("style") == textStyle
		}
		if z.IsSet() {
			p, skipped = p.MoveTo(z, c.origin())
		}
		if wantsReminder && !p.Zone.IsSet() {
			p.Zone = server.Zone // Save the zone now, because their first daily may be played in a DM, where there is no server's zone to copy.
		}
		return p, skipped, nil
	})
	if err != nil {
		return fail(err)
	}
	reminder, err := b.Store.UpdateReminder(ctx, c.User.ID, c.now, remind)
	if err != nil {
		return fail(err)
	}
	b.useStyle(ctx, c) // The style may have changed.

	return b.showSettings(ctx, c, render.SettingsView{Player: player, Reminder: reminder, Changed: true, Opened: opened})
}

func (b *Bot) showSettings(ctx context.Context, c *call, view render.SettingsView) (_ interaction.Response, err error) {
	view.Now = c.now
	if view.Hidden, err = b.Store.IsHidden(ctx, c.Guild, c.User.ID); err != nil {
		return fail(err)
	}
	response := reply(c.private.Settings(view))
	for _, g := range view.Opened {
		response.Messages = append(response.Messages, c.private.Game(render.GameView{Game: g, Now: c.now}))
	}
	return response, nil
}

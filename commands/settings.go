package commands

import (
	"context"
	"slices"
	"strconv"
	"time"

	"clocksbot/internal/input"
	"clocksbot/internal/news"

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
		if b.ClockIsWrong() { // A change of zone can deal dailies.
			return fail(game.Refuse("refuse.clock_zone"))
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
			p.Zone = server.Zone.OrUTC() // Save the zone that the reminder is confirmed in, or their first daily could set another.
		}
		return p, skipped, nil
	})
	if err != nil {
		return fail(err)
	}
	reminder, err := b.Store.UpdateReminder(ctx, c.User.ID, c.now, remind, news.SendReminder)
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

const firstDMTimeout = 5 * time.Second

// A DMSender sends a direct message, and returns the channel that takes later ones. It fails with a [news.Failure].
type DMSender func(ctx context.Context, user game.UserID, nonce string, message interaction.Message) (game.ChannelID, error)

// remindAt reads the remind option. wanted is false if it is a word for off, or was left out.
func (c *call) remindAt() (at game.TimeOfDay, wanted bool, err error) {
	if !c.has("remind") {
		return 0, false, nil
	}
	return input.ReadReminder(c.Text("remind"))
}

// reminderRule returns what the settings that were given do to the reminder. To
// turn it on it sends the first message, so that the reply can say if DMs are closed.
// The reminder's zone is the one given, or else the player's, or else the server's.
func (b *Bot) reminderRule(ctx context.Context, c *call, given, servers game.Zone) (func(news.Reminder) news.Reminder, error) {
	at, wanted, err := c.remindAt()
	if !wanted {
		return func(r news.Reminder) news.Reminder {
			switch {
			case c.has("remind"):
				return r.Stop(news.None)
			case c.has("timezone"):
				return r.Moved(c.now)
			}
			return r
		}, err
	}
	before, err := b.Store.Reminder(ctx, c.User.ID, c.now)
	if err != nil {
		return nil, err
	}
	zones := []game.Zone{given, before.Zone, servers}
	known := slices.IndexFunc(zones, game.Zone.IsSet)
	if known < 0 && !c.Guild.IsServer() {
		return nil, game.Refuse("refuse.needs_zone")
	}
	channel, failure := before.Channel, news.Failure{}
	if !before.On() {
		if !b.firstDMs.allow(c.User.ID, c.now) { // Each DM that Discord refuses counts towards a ban, so limit how often a player can try.
			return nil, game.Refuse("refuse.too_fast")
		}
		channel, failure = b.sendFirstDM(ctx, c, news.Reminder{Daily: news.Daily{Time: at}, Zone: zones[max(known, 0)]})
	}
	return func(r news.Reminder) news.Reminder { return r.Start(channel, failure, at, c.Locale, c.now) }, nil
}

func (b *Bot) sendFirstDM(ctx context.Context, c *call, r news.Reminder) (game.ChannelID, news.Failure) {
	ctx, cancel := context.WithTimeout(ctx, firstDMTimeout)
	defer cancel()
	channel, err := b.SendDM(ctx, c.User.ID, strconv.FormatInt(int64(c.ID), 10), c.private.FirstReminder(r))
	failure := news.FailureIn(err)
	if err != nil && failure.Cause != news.DMsClosed && failure.Cause != news.NoSharedServer {
		b.Log.WarnContext(ctx, "first reminder failed", "error", err)
	}
	return channel, failure
}

func (b *Bot) stopReminders(ctx context.Context, c *call) (interaction.Response, error) {
	if _, err := b.Store.UpdateReminder(ctx, c.User.ID, c.now, func(r news.Reminder) news.Reminder { return r.Stop(news.None) }); err != nil {
		return fail(err)
	}
	return update(c.private.RemindersStopped()), nil
}

// maxChoices is Discord's limit for autocomplete.
const maxChoices = 25

func (b *Bot) suggestZones(_ context.Context, c *call) (response interaction.Response, _ error) {
	for _, z := range input.SuggestZones(c.Text("timezone"), maxChoices) {
		response.Choices = append(response.Choices, render.ZoneChoice(z, c.now))
	}
	return response, nil
}

func (c *call) zone() (game.Zone, error) {
	zones := input.Zones(c.Text("timezone"))
	switch len(zones) {
	case 0:
		return game.Zone{}, game.RefuseText("refuse.bad_zone", c.Text("timezone"))
	case 1:
		return zones[0], nil
	}
	return game.Zone{}, &game.Refusal{Message: "refuse.several_zones", Vars: render.Vars{"Text": c.Text("timezone"), "Zones": render.ZoneList(zones)}}
}

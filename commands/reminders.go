package commands

import (
	"context"
	"slices"
	"strconv"
	"time"

	"clocksbot/internal/game"
	"clocksbot/internal/input"
	"clocksbot/internal/interaction"
)

const firstDMTimeout = 5 * time.Second

// A DMSender sends a direct message, and returns the channel that takes later ones.
type DMSender func(ctx context.Context, user game.UserID, nonce string, message interaction.Message) (game.ChannelID, game.PostOutcome, error)

// remindAt reads the remind option. wanted is false if it is a word for off, or was left out.
func (c *call) remindAt() (at game.TimeOfDay, wanted bool, err error) {
	if !c.has("remind") {
		return 0, false, nil
	}
	minutes, wanted, err := input.ReadReminder(c.Text("remind"))
	return game.TimeOfDay(minutes), wanted, err
}

// reminderRule returns what the settings that were given do to the reminder. To
// turn it on it sends the first message, so that the reply can say if DMs are closed.
// The reminder's zone is the one given, or else the player's, or else the server's.
func (b *Bot) reminderRule(ctx context.Context, c *call, given, servers game.Zone) (func(game.Reminder) game.Reminder, error) {
	at, wanted, err := c.remindAt()
	if !wanted {
		return func(r game.Reminder) game.Reminder {
			switch {
			case c.has("remind"):
				return r.Stop("")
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
	channel, outcome := before.Channel, game.Delivered
	if !before.On() {
		if !b.firstDMs.allow(c.User.ID, c.now) { // Each DM that Discord refuses counts towards a ban, so limit how often a player can try.
			return nil, game.Refuse("refuse.too_fast")
		}
		channel, outcome = b.sendFirstDM(ctx, c, game.Reminder{Time: at, Zone: zones[max(known, 0)]})
	}
	return func(r game.Reminder) game.Reminder { return r.Start(channel, outcome, at, c.Locale, c.now) }, nil
}

func (b *Bot) sendFirstDM(ctx context.Context, c *call, r game.Reminder) (game.ChannelID, game.PostOutcome) {
	if b.SendDM == nil {
		return 0, game.Unsent
	}
	ctx, cancel := context.WithTimeout(ctx, firstDMTimeout)
	defer cancel()
	channel, outcome, err := b.SendDM(ctx, c.User.ID, strconv.FormatInt(int64(c.ID), 10), c.private.FirstReminder(r))
	if err != nil && outcome != game.DMsClosed && outcome != game.NoSharedServer {
		b.Log.WarnContext(ctx, "first reminder failed", "outcome", outcome, "error", err)
	}
	return channel, outcome
}

func (b *Bot) stopReminders(ctx context.Context, c *call) (interaction.Response, error) {
	if _, err := b.Store.UpdateReminder(ctx, c.User.ID, c.now, func(r game.Reminder) game.Reminder { return r.Stop("") }); err != nil {
		return fail(err)
	}
	return update(c.private.RemindersStopped()), nil
}

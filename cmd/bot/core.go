package main

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"clocksbot/commands"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/app/schedule"
	"clocksbot/render"
	"clocksbot/store"
)

// postsInFlight keeps up the pace of daily posts while Discord takes up to 0.75 s for each.
const postsInFlight = 32

// A core is what the bot and `bot try` share.
type core struct {
	store   *store.Store
	catalog *render.Catalog
	bot     *commands.Bot
	log     *slog.Logger
}

// newCore takes nil for app where there is no Discord, and for sendDM where there are no players.
func newCore(s *store.Store, log *slog.Logger, app *discord.Application, sendDM commands.DMSender) (core, error) {
	catalog, err := render.NewCatalog()
	if err != nil {
		return core{}, err
	}
	config := commands.Config{Store: s, Catalog: catalog, Log: log, Now: time.Now, IntN: rand.IntN, SendDM: sendDM}
	if app != nil {
		config.Assets, config.InServer, config.InviteURL = app.Assets, app.InServer, app.InviteURL()
	}
	bot := commands.New(config)
	return core{store: s, catalog: catalog, bot: bot, log: log}, nil
}

func (c core) scheduler(messenger schedule.Messenger, emojis schedule.EmojiHost) *schedule.Scheduler {
	return schedule.New(schedule.Config{
		Store: c.store, Catalog: c.catalog, Messenger: messenger, Emojis: emojis, Redraw: c.bot.Redraw, Log: c.log,
		Now: time.Now, Sleep: time.Sleep, InFlight: postsInFlight,
	})
}

package main

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"clocksbot/commands"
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
	now     func() time.Time
}

// newCore gives the parts their wording and their random numbers, and makes the bot.
func newCore(parts commands.Config) (_ core, err error) {
	if parts.Catalog, err = render.NewCatalog(); err != nil {
		return core{}, err
	}
	parts.IntN = rand.IntN
	return core{store: parts.Store, catalog: parts.Catalog, bot: commands.New(parts), log: parts.Log, now: parts.Now}, nil
}

func (c core) scheduler(messenger schedule.Messenger) *schedule.Scheduler {
	return schedule.New(schedule.Config{
		Store: c.store, Catalog: c.catalog, Messenger: messenger, Redraw: c.bot.Redraw, Log: c.log,
		Now: c.now, Sleep: time.Sleep, InFlight: postsInFlight,
	})
}

// Package commands answers interactions: one file for each command, with its
// definition beside its handler. A handler loads, applies a rule, saves, and
// returns its reply; it never talks to Discord.
package commands

import (
	"context"
	"log/slog"
	"time"

	"clocksbot/internal/interaction"
	"clocksbot/render"
	"clocksbot/store"
)

// Config is what a Bot works with. Every field is required.
type Config struct {
	Store   *store.Store
	Catalog *render.Catalog
	Log     *slog.Logger
	Now     func() time.Time
	IntN    func(n int) int // a random number in [0, n); called concurrently
}

// A Bot handles every command and button. It is safe for concurrent use.
type Bot struct {
	store   *store.Store
	catalog *render.Catalog
	log     *slog.Logger
	now     func() time.Time
	intN    func(int) int

	limiter  *limiter
	commands []command
	buttons  map[interaction.Verb]route
}

// A handler may return a response with its error, to redraw as well as refuse.
type handler func(context.Context, *call) (interaction.Response, error)

type route struct {
	handle handler
	// anonymous routes do not note the asker as a member of the server.
	anonymous bool
}

type command struct {
	interaction.Command
	route
}

// New returns a Bot.
func New(config Config) *Bot {
	b := &Bot{store: config.Store, catalog: config.Catalog, log: config.Log, now: config.Now, intN: config.IntN, limiter: newLimiter()}
	b.commands = []command{
		b.dailyCommand(), b.playCommand(), b.learnCommand(), b.coopCommand(), b.raceCommand(), b.resumeCommand(),
		b.solveCommand(), b.checkCommand(), b.hintCommand(),
		b.statsCommand(), b.leaderboardCommand(), b.settingsCommand(), b.privacyCommand(), b.helpCommand(),
		b.menuCommand(),
		b.timezoneCommand(), b.scheduleCommand(), b.statusCommand(), b.offCommand(),
	}
	// Whoever presses on a private game was noted when it was opened, and co-op notes its own.
	step := route{handle: b.step, anonymous: true}
	redraw := route{handle: b.redraw, anonymous: true}
	b.buttons = map[interaction.Verb]route{
		interaction.VerbMove: step, interaction.VerbUndo: step, interaction.VerbHint: step,
		interaction.VerbRestart: step, interaction.VerbConfirm: step,
		interaction.VerbGiveUp: redraw, interaction.VerbCancel: redraw, interaction.VerbShow: redraw,

		interaction.VerbShare: {handle: b.share},
		interaction.VerbDaily: {handle: b.daily},
		interaction.VerbPlay:  {handle: b.play},
		interaction.VerbLearn: {handle: b.learn},
		interaction.VerbCoop:  {handle: b.coop},
		interaction.VerbRace:  {handle: b.race},
		interaction.VerbJoin:  {handle: b.joinRace},
		interaction.VerbEnd:   {handle: b.endRace},
		interaction.VerbStats: {handle: b.stats},
		interaction.VerbView:  {handle: b.turnPage},
		interaction.VerbPage:  {handle: b.turnPage},

		interaction.VerbExport: {handle: b.export, anonymous: true},
		interaction.VerbDelete: {handle: b.askToDelete, anonymous: true},
		interaction.VerbErase:  {handle: b.erase, anonymous: true},
		interaction.VerbKeep:   {handle: b.keep, anonymous: true},
	}
	return b
}

// Definitions returns the commands to register.
func (b *Bot) Definitions() interaction.Commands {
	all := interaction.Commands{Groups: map[string]interaction.Text{
		"clocks":       b.catalog.Everywhere("command.clocks"),
		"clocks-admin": b.catalog.Everywhere("command.admin"),
	}}
	for _, c := range b.commands {
		all.List = append(all.List, c.Command)
	}
	return all
}

func (b *Bot) define(name, description string, handle handler, options ...interaction.Option) command {
	return command{
		Command: interaction.Command{Name: name, Description: b.catalog.Everywhere(description), Options: options},
		route:   route{handle: handle},
	}
}

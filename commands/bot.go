// Package commands answers interactions. routes.go lists every command and button. A handler loads,
// applies a rule, saves, and returns its reply. The few that must ask Discord something first do so through [Config].
package commands

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/internal/news"
	"clocksbot/render"
	"clocksbot/store"
)

// Config is what a Bot works with. The fields from Assets on are optional.
type Config struct {
	Store   *store.Store
	Catalog *render.Catalog
	Log     *slog.Logger
	Now     func() time.Time
	IntN    func(n int) int // a random number in [0, n); called concurrently

	// Assets returns the ids of the emojis and commands that replies can use now. Without it, replies are drawn in text.
	Assets func() interaction.Assets
	// InServer asks whether the bot is a member of a server. InviteURL is the link that adds it.
	InServer  func(context.Context, game.GuildID) (bool, error)
	InviteURL string
	// SendDM sends the first reminder. Without it, reminders cannot be turned on.
	SendDM DMSender
	// Roles checks and takes back the champions' role. Without it, any role is accepted.
	Roles news.Roles
	// BackupDays is how many days deleted data stays in the automatic backups. It is 0 if there are none.
	BackupDays int
}

// A Bot handles every command and button. It is safe for concurrent use.
type Bot struct {
	Config
	commands []command
	buttons  map[interaction.Verb]route
	limiter  *limiter
	firstDMs *limiter
	exports  exports
}

// New returns a Bot.
func New(config Config) *Bot {
	if config.Assets == nil {
		config.Assets = func() interaction.Assets { return interaction.Assets{} }
	}
	return &Bot{
		Config:   config,
		commands: commandTable(),
		buttons:  buttonTable(),
		limiter:  newLimiter(perSecond, burst),
		firstDMs: newLimiter(rate.Every(time.Minute), 5),
		exports:  newExports(),
	}
}

// Package commands answers interactions: one file for each feature, which declares
// its commands and buttons beside their handlers. A handler loads, applies a rule,
// saves, and returns its reply. The few that must ask Discord something first do so
// through [Config].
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
	store   *store.Store
	catalog *render.Catalog
	log     *slog.Logger
	now     func() time.Time
	intN    func(int) int
	assets  func() interaction.Assets

	inServer  func(context.Context, game.GuildID) (bool, error)
	inviteURL string
	roles     news.Roles

	sendDM   DMSender
	firstDMs *limiter

	backupDays int
	limiter    *limiter
	exports    exports
	routes
}

// features lists all that the bot does, in the order that Discord offers the commands.
func (b *Bot) features() []feature {
	return []feature{
		b.dailyFeature(), b.playFeature(), b.learnFeature(), b.ladderFeature(), b.sprintFeature(), b.coopFeature(), b.raceFeature(), b.resumeFeature(),
		b.keypadFeature(), b.whyFeature(), b.shareFeature(),
		b.solveFeature(), b.checkFeature(), b.hintFeature(),
		b.statsFeature(), b.leaderboardFeature(), b.settingsFeature(), b.privacyFeature(), b.helpFeature(),
		b.menuFeature(), b.adminFeature(), b.championFeature(), b.hideFeature(),
	}
}

// New returns a Bot.
func New(config Config) *Bot {
	b := &Bot{store: config.Store, catalog: config.Catalog, log: config.Log, now: config.Now, intN: config.IntN, limiter: newLimiter(perSecond, burst), exports: newExports()}
	b.inServer, b.inviteURL, b.roles = config.InServer, config.InviteURL, config.Roles
	b.backupDays = config.BackupDays
	b.sendDM, b.firstDMs = config.SendDM, newLimiter(rate.Every(time.Minute), 5)
	if b.assets = config.Assets; b.assets == nil {
		b.assets = func() (none interaction.Assets) { return none }
	}
	var err error
	if b.routes, err = gather(b.features()); err != nil {
		panic(err) // It is a mistake in the code, which any test finds.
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

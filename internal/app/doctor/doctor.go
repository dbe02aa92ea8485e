// Package doctor prepares a new bot with `bot setup`, and finds what is wrong with one with `bot doctor`.
package doctor

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"clocksbot/commands"
	"clocksbot/internal/app/config"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

type doctorCheck struct {
	name       string
	run        func(*examination, context.Context)
	needsLogin bool     // It is skipped unless the token worked.
	variables  []string // It is skipped if one of these has a bad value, because it would only test the default.
}

// doctorChecks run in this order, and change nothing.
var doctorChecks = []doctorCheck{
	{name: "settings", run: (*examination).checkSettings},
	{name: "store", run: (*examination).checkStore, variables: []string{"CLOCKS_STORE", "CLOCKS_STORE_FILE"}},
	{name: "backups", run: (*examination).checkBackups},
	{name: "daily posts", run: (*examination).checkPosts},
	{name: "token", run: (*examination).checkToken, variables: []string{"DISCORD_TOKEN", "DISCORD_TOKEN_FILE", "DISCORD_API_URL"}},
	{name: "endpoint URL", run: (*examination).checkEndpoint, needsLogin: true},
	{name: "install link", run: (*examination).checkInstallLink, needsLogin: true},
	{name: "user installs", run: (*examination).checkUserInstalls, needsLogin: true},
	{name: "contact", run: (*examination).checkContact, needsLogin: true},
	{name: "commands", run: (*examination).checkCommands, needsLogin: true, variables: []string{"DISCORD_GUILD_ID"}},
	{name: "emojis", run: (*examination).checkEmojis, needsLogin: true},
	{name: "process", run: (*examination).checkProcess},
	{name: "replies", run: (*examination).checkReplies},
}

// An examination is one run of the doctor. Later checks use what earlier ones learnt.
type examination struct {
	config.Settings
	channel      game.ChannelID // where to send test messages, or zero
	catalog      *render.Catalog
	definitions  interaction.Commands
	mistakes     []error
	storeMissing bool
	failedPosts  []game.GuildID
	app          *discord.Application // nil until the token has worked

	out      io.Writer
	check    string // the name of the present check
	notes    int    // how many it has printed
	problems int
}

// note prints a finding of the present check.
func (e *examination) note(verdict, format string, values ...any) {
	text := strings.ReplaceAll(fmt.Sprintf(format, values...), "\n", "\n         ")
	if e.Token != "" {
		text = strings.ReplaceAll(text, e.Token, "[token]")
	}
	fmt.Fprintf(e.out, "%-8s %s: %s\n", verdict, e.check, text)
	e.notes++
}

// problem records a problem. Its text says what is wrong, and then how to fix it.
func (e *examination) problem(format string, values ...any) {
	e.problems++
	e.note("PROBLEM", format, values...)
}

// Examine prints the result of each check, and fails if one finds a problem. With a channel, it also sends test messages there.
func Examine(ctx context.Context, p config.Process, channel game.ChannelID) error {
	catalog, err := render.NewCatalog()
	if err != nil {
		return err
	}
	definitions := commands.New(commands.Config{Catalog: catalog}).Definitions() // They need no store.
	e := examination{channel: channel, catalog: catalog, definitions: definitions, out: p.Stdout}
	e.Settings, e.mistakes = config.Read(p.Getenv)
	checks := slices.Clone(doctorChecks)
	if channel != 0 {
		checks = append(checks, doctorCheck{name: "channel", run: (*examination).checkChannel, needsLogin: true})
	}
	for _, check := range checks {
		e.check, e.notes = check.name, 0
		switch {
		case check.needsLogin && e.app == nil:
			e.note("skipped", "it needs a token that works")
		case slices.ContainsFunc(e.mistakes, func(err error) bool { return slices.Contains(check.variables, config.BadSetting(err)) }):
			e.note("skipped", "mend the settings first")
		default:
			check.run(&e, ctx)
		}
		if e.notes == 0 {
			fmt.Fprintf(p.Stdout, "%-8s %s\n", "ok", check.name)
		}
	}
	if e.problems > 0 {
		return fmt.Errorf("problems found: %d", e.problems)
	}
	_, err = fmt.Fprintln(p.Stdout, "No problems found.")
	return err
}

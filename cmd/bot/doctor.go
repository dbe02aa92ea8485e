package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"

	"clocksbot/commands"
	"clocksbot/internal/app/discord"
	"clocksbot/internal/game"
	"clocksbot/internal/interaction"
	"clocksbot/render"
)

var errInterrupted = errors.New("interrupted")

type doctorCheck struct {
	name       string
	run        func(*examination, context.Context)
	needsLogin bool     // It is skipped unless the token worked.
	settings   []string // It is skipped if one of these has a bad value, because it would only test the default.
}

// doctorChecks run in this order, and change nothing.
var doctorChecks = []doctorCheck{
	{name: "settings", run: (*examination).checkSettings},
	{name: "store", run: (*examination).checkStore, settings: []string{"CLOCKS_STORE", "CLOCKS_STORE_FILE"}},
	{name: "backups", run: (*examination).checkBackups},
	{name: "daily posts", run: (*examination).checkPosts},
	{name: "token", run: (*examination).checkToken, settings: []string{"DISCORD_TOKEN", "DISCORD_TOKEN_FILE", "DISCORD_API_URL"}},
	{name: "endpoint URL", run: (*examination).checkEndpoint, needsLogin: true},
	{name: "install link", run: (*examination).checkInstallLink, needsLogin: true},
	{name: "user installs", run: (*examination).checkUserInstalls, needsLogin: true},
	{name: "commands", run: (*examination).checkCommands, needsLogin: true, settings: []string{"DISCORD_GUILD_ID"}},
	{name: "emojis", run: (*examination).checkEmojis, needsLogin: true},
	{name: "process", run: (*examination).checkProcess},
	{name: "replies", run: (*examination).checkReplies},
}

// An examination is one run of the doctor. Later checks use what earlier ones learnt.
type examination struct {
	settings
	channel      game.ChannelID // where to send test messages, or zero
	catalog      *render.Catalog
	definitions  interaction.Commands
	mistakes     []error
	storeMissing bool
	failedPosts  []game.GuildID
	app          *discord.Application // nil until the token has worked
	portal       discord.Portal

	findings    []finding // of the present check
	problems    int
	interrupted bool
}

type finding struct{ verdict, text string }

func (e *examination) note(verdict, format string, values ...any) {
	e.findings = append(e.findings, finding{verdict, fmt.Sprintf(format, values...)})
}

// problem records a problem. Its text says what is wrong, and then how to fix it.
func (e *examination) problem(format string, values ...any) {
	e.problems++
	e.note("PROBLEM", format, values...)
}

func doctorCommand(p process) *cli.Command {
	return &cli.Command{
		Name:      "doctor",
		Usage:     "check the set-up, and say how to mend it",
		UsageText: "bot doctor [--channel ID]",
		Description: `Checks the settings, the store, the token and the developer portal, and prints
each problem with its fix. It changes nothing, and exits 1 if there is a problem.

With --channel it also sends one message of each kind to that channel, edits one,
and deletes them all. It says which ones Discord refused, and why. It pings nobody.`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "channel", Usage: "send test messages to the channel with this `ID` or link"}},
		Action: func(ctx context.Context, c *cli.Command) (err error) {
			var channel game.ChannelID
			if c.IsSet("channel") {
				if channel, err = parseChannel(c.String("channel")); err != nil {
					return err
				}
			}
			return doctor(ctx, p, channel)
		},
	}
}

func doctor(ctx context.Context, p process, channel game.ChannelID) error {
	catalog, err := render.NewCatalog()
	if err != nil {
		return err
	}
	definitions := commands.New(commands.Config{Catalog: catalog}).Definitions() // They need no store.
	e := examination{channel: channel, catalog: catalog, definitions: definitions}
	e.settings, e.mistakes = readSettings(p.getenv)
	checks := slices.Clone(doctorChecks)
	if channel != 0 {
		checks = append(checks, doctorCheck{name: "channel", run: (*examination).checkChannel, needsLogin: true})
	}
	for _, check := range checks {
		e.findings = nil
		switch {
		case check.needsLogin && e.app == nil:
			e.note("skipped", "it needs a token that works")
		case slices.ContainsFunc(e.mistakes, func(err error) bool { return slices.Contains(check.settings, badSetting(err)) }):
			e.note("skipped", "mend the settings first")
		default:
			check.run(&e, ctx)
		}
		if len(e.findings) == 0 {
			fmt.Fprintf(p.stdout, "%-8s %s\n", "ok", check.name)
		}
		for _, f := range e.findings {
			text := strings.ReplaceAll(f.text, "\n", "\n         ")
			if e.token != "" {
				text = strings.ReplaceAll(text, e.token, "[token]")
			}
			fmt.Fprintf(p.stdout, "%-8s %s: %s\n", f.verdict, check.name, text)
		}
	}
	if e.interrupted {
		return errInterrupted
	}
	if e.problems > 0 {
		return fmt.Errorf("problems found: %d", e.problems)
	}
	_, err = fmt.Fprintln(p.stdout, "No problems found.")
	return err
}
